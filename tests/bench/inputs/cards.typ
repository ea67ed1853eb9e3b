// The benchmark's cards, read from the game's own TOML and drawn as cardc's default template
// draws them. `--input sheets=yes` gives the light theme, nine to an A4 page, with crop marks.

#let sheets = "sheets" in sys.inputs
#let cards = range(int(sys.inputs.files)).map(n => toml("cards/" + str(n) + ".toml").card.pairs()).join()

// One pixel at 300 dpi.
#let px = 0.24pt
#let paper = if sheets { white } else { rgb("#0c0f13") }
#let panel = if sheets { none } else { rgb("#1a1d20") }
#let ink = if sheets { rgb("#121212") } else { rgb("#eeeeee") }
#let dim = if sheets { rgb("#626262") } else { rgb("#a1a2a4") }
#let edge = 2 * px + if sheets { rgb("#7d7d7d") } else { rgb("#47494c") }
#let accents = toml("game.toml").game.look.colors.faction

#set text(font: "Inter", fill: ink)
#set par(leading: 0.52em, spacing: 0.52em)

#let at(x, y, body) = place(dx: x * px, dy: y * px, body)
#let area(x, y, width, height, side, body) = at(x, y, box(width: width * px, height: height * px, align(side + horizon, body)))
#let outline(x, y, width, height, cuts, ..style) = {
  let (a, b, c, d) = cuts
  let points = (
    (0, a), (a, 0), (width - b, 0), (width, b), (width, height - c), (width - c, height), (d, height), (0, height - d),
  )
  at(x, y, polygon(stroke: edge, fill: panel, ..style, ..points.map(((x, y)) => (x * px, y * px))))
}
#let heavy(size, body, ..style) = text(font: "Barlow", stretch: 75%, weight: 600, size: size * px, ..style, body)
#let label(size, body, ..style) = heavy(size, upper(body), tracking: 0.06em, ..style)

// The first size at which the text fits.
#let fit(width, height, sizes, body) = context {
  let fits(size) = measure(body(size), width: width * px).height <= height * px
  let size = sizes.find(fits)
  body(if size == none { sizes.last() } else { size })
}

// Statuses are the only words with a capital inside a sentence.
#let status = regex(" [A-Z][a-z]+")
#let terms(rules) = rules.split(". ").map(words => words.matches(status).map(found => found.text.trim())).join().dedup()
#let prose(card, size) = text(size: size * px, {
  card.rules.split(". ").map(words => {
    let bold = words.matches(status).map(found => strong(found.text))
    words.split(status).zip(bold + (none,)).flatten().join()
  }).join(". ")
  if "flavor" in card {
    line(length: 100%, stroke: edge)
    text(size: 0.76em, fill: dim, emph(card.flavor))
  }
})

#let face((id, card)) = box(width: 750 * px, height: 1050 * px, fill: paper, {
  let accent = rgb(accents.at(card.faction))
  let rank = ("common", "uncommon", "rare").position(rarity => rarity == card.rarity)
  outline(21, 21, 708, 1008, (20, 20, 20, 20), fill: none, stroke: if rank > 1 { 3 * px + accent } else { edge })
  if rank > 0 {
    for x in (17, 725) { at(x, 525 - 95 * rank, rect(width: 8 * px, height: 190 * rank * px, fill: accent)) }
  }

  outline(40, 40, 562, 98, (16, 0, 0, 0))
  outline(610, 40, 100, 98, (0, 16, 0, 0), fill: if not sheets { accent }, stroke: 4 * px + accent)
  at(124, 58, line(angle: 90deg, length: 62 * px, stroke: edge))
  area(50, 50, 68, 78, center, label(52, card.faction.first(), fill: accent))
  area(142, 45, 444, 88, left, fit(444, 60, (58, 52, 46, 40, 34), size => heavy(size, card.name)))
  area(616, 44, 88, 90, center, heavy(76, str(card.cost), fill: if sheets { ink } else { paper }))

  outline(41, 147, 668, 413, (0, 0, 0, 0), fill: none)
  at(42, 148, image(card.art, width: 666 * px, height: 411 * px, fit: "cover"))

  outline(40, 569, 670, 52, (0, 0, 0, 0))
  at(39, 568, rect(width: 8 * px, height: 54 * px, fill: accent))
  at(63, 581, circle(radius: 14 * px, stroke: 3 * px + accent))
  area(104, 571, 400, 48, left, label(31, card.type + text(fill: dim, " — " + card.faction)))
  area(440, 571, 200, 48, right, label(25, card.rarity, fill: if rank > 0 { accent } else { dim }))
  for pip in range(calc.max(rank, 1)) { at(676 - 26 * pip, 587, square(size: 16 * px, fill: accent)) }

  let chip(term) = box(height: 38 * px, inset: (x: 15 * px), radius: 5 * px, stroke: edge, label(24, term, fill: dim))
  area(41, 630, 668, 38, left, terms(card.rules).map(chip).join(h(10 * px)))

  outline(40, 677, 670, 299, (0, 0, 16, 0))
  area(66, 697, 618, 259, left, fit(618, 259, (40, 36, 33, 31, 29, 27, 25), size => prose(card, size)))
  area(40, 986, 670, 26, left, heavy(22, "BEN  •  " + id + "  •  1.0.0", weight: 500, fill: dim))
})

#let crop-marks = {
  let mark = line.with(length: 4mm, stroke: 1.5 * px)
  for n in range(4) {
    for y in (-5mm, 3150 * px + 1mm) { place(dx: n * 750 * px, dy: y, mark(angle: 90deg)) }
    for x in (-5mm, 2250 * px + 1mm) { place(dx: x, dy: n * 1050 * px, mark()) }
  }
}

#if sheets {
  set page(
    paper: "a4",
    margin: (x: (210mm - 2250 * px) / 2, y: (297mm - 3151 * px) / 2),
    header: context text(size: 27 * px)[Bench 1.0.0 · All cards #h(1fr) Page #here().page()],
  )
  for nine in cards.chunks(9) { page(crop-marks + grid(columns: 3, ..nine.map(face))) }
} else {
  set page(width: 750 * px, height: 1050 * px, margin: 0pt)
  for card in cards { page(face(card)) }
}
