#!/usr/bin/env python3
"""Prints how much of other games' rules cardc understands, as a Markdown table.

Each CSV file in the folder is imported as a game of its own, and an entry counts if its
`_meta.understood` is true. A file whose name ends in `-relics` or `-potions` is imported as that
kind. A file of cards is measured again with the glossary that the first word of its name names:
`spire-cards.csv` with `tests/glossaries/spire.toml`. A glossary's own entries do not count.

The environment variable CARDC names the binary. By default, it is target/debug/cardc.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parent
CARDC = os.environ.get("CARDC", TESTS.parent / "target/debug/cardc")
KINDS = {"relics": "relic", "potions": "potion"}


def cardc(*arguments: str | Path) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    done = subprocess.run([CARDC, *arguments], capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        paragraphs = (done.stdout + done.stderr).split("\n\n")
        shown = [text for text in paragraphs if not text.lstrip().startswith("warning[")]
        sys.exit(f"cardc {' '.join(map(str, arguments))} failed:\n" + "\n\n".join(shown))
    return done.stdout


def packed_entries(game: Path, kind: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as out:
        cardc("pack", game, "--out", out)
        [twin] = Path(out).glob("*.json")
        return dict(json.loads(twin.read_text(encoding="utf-8"))["entries"][kind])


def opaque_texts(value: object) -> Iterator[str]:
    if isinstance(value, dict) and "opaque" in value:
        yield value["opaque"]["text"]
    elif isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from opaque_texts(inner)


def describe(game: Path, kind: str, missed: dict[str, Any]) -> list[str]:
    """Each entry that is not understood, with its opaque sentences and where their reading stopped."""
    report = json.loads(cardc("validate", game, "--skip-layout", "--format", "json"))
    findings = [found for found in report["diagnostics"] if found["code"] == "free-text"]
    lines = [f"\n{game.name}:"]
    for name, entry in missed.items():
        key = f"{kind}.{name}"
        lines.append(
            f"- {key}: {json.dumps(entry.get('rules', {}).get('text'), ensure_ascii=False)}"
        )
        lines += [f"    not read: {' '.join(text.split())}" for text in opaque_texts(entry)]
        lines += [f"    {found['message']}" for found in findings if key in found["entries"]]
    return lines


def measure(sheet: Path, folder: Path, lists: list[str] | None) -> str:
    """The row of the table for one file. With `lists`, adds to it what is not understood."""
    words = re.split(r"[-_ ]", sheet.stem.lower())
    kind = KINDS.get(words[-1], "card")
    games = [folder / sheet.stem]
    cardc("import", sheet, "--into", games[0], "--kind", kind)
    glossary = TESTS / "glossaries" / f"{words[0]}.toml"
    if kind == "card" and glossary.exists():
        games.append(shutil.copytree(games[0], folder / f"{sheet.stem}-glossary"))
        shutil.copy(glossary, games[1])

    packs = [packed_entries(game, kind) for game in games]
    names = list(packs[0])
    cells = []
    for entries in packs:
        missed = {name: entries[name] for name in names if not entries[name]["_meta"]["understood"]}
        understood = len(names) - len(missed)
        cells.append(f"{understood} ({100 * understood // len(names)}%)")
    if lists is not None:
        lists += describe(games[-1], kind, missed)
    return f"| `{sheet.name}` | {len(names)} | {cells[0]} | {''.join(cells[1:])} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, help="folders of CSV files, or single files")
    parser.add_argument(
        "--list", action="store_true", help="list each entry that is not understood"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the games in this new folder"
    )
    options = parser.parse_args()
    sheets = [
        sheet
        for path in options.paths
        for sheet in (sorted(path.glob("*.csv")) if path.is_dir() else [path])
    ]
    if not sheets:
        parser.error("there is no CSV file to measure")
    if not shutil.which(CARDC):
        parser.error(f"there is no program {CARDC}: build it, or set CARDC")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} already exists: remove it, or name another folder")

    lists: list[str] | None = [] if options.list else None
    print("| Corpus | Entries | As imported | With a glossary |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for sheet in sheets:
            print(measure(sheet, options.keep or Path(scratch), lists), flush=True)
    for line in lists or []:
        print(line)


if __name__ == "__main__":
    main()
