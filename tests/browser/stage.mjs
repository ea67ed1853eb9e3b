// A game in a temporary folder, and Chromium to look at it. `tests/browser.rs` runs these tests.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after } from "node:test";

const repository = new URL("../../", import.meta.url);
/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(new URL("target/tools/browser/", repository))("playwright-core");
const cardc = process.env["CARDC"] ?? assert.fail("CARDC must name the program");

const folders = (process.env["PATH"] ?? "").split(path.delimiter);
const installed = folders.map((folder) => path.join(folder, "chromium")).find((file) => fs.existsSync(file));
const browser = await chromium.launch({
  executablePath: process.env["CHROMIUM"] ?? installed ?? assert.fail("chromium is not on PATH"),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Runs as a script, breaks out of an attribute, and is a number sign in an address. */
export const HOSTILE = `<script>alert(1)</script>"><img src=x onerror=alert(2)>#&amp;`;

export class Game {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardc-"));
  /** @type {import("node:child_process").ChildProcess | undefined} */
  server;

  /**
   * @param {TestContext} test
   * @param {string} source A game in the repository.
   */
  constructor(test, source = "tests/fixtures/skirmish") {
    fs.cpSync(new URL(source, repository), this.folder, { recursive: true });
    test.after(async () => {
      await this.stop();
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  /**
   * Saves as many editors do: beside the file, and then over it.
   * @param {string} file
   * @param {string | Buffer} text
   */
  save(file, text) {
    const whole = path.join(this.folder, file);
    fs.mkdirSync(path.dirname(whole), { recursive: true });
    fs.writeFileSync(`${whole}.tmp`, text);
    fs.renameSync(`${whole}.tmp`, whole);
  }

  /**
   * @param {string} file
   * @param {string} old
   * @param {string} text
   */
  edit(file, old, text) {
    const before = fs.readFileSync(path.join(this.folder, file), "utf8");
    assert.ok(before.includes(old), `${file} does not hold ${old}`);
    this.save(file, before.replace(old, text));
  }

  /** Starts `cardc serve`, and returns its address. */
  async serve(port = "0") {
    const server = spawn(cardc, ["serve", "--port", port], { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] });
    this.server = server;
    for await (const line of readline.createInterface(server.stdout)) return line.slice(line.indexOf("http://"));
    return assert.fail("cardc serve printed no address");
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
  }

  /** @param {string[]} args */
  run(...args) {
    return execFileSync(cardc, args, { cwd: this.folder }).toString();
  }

  /** Writes the report, and returns its address. */
  report() {
    this.run("report", "--out", "out", "--fights", "20");
    return `file://${this.folder}/out/report.html`;
  }
}

/**
 * Opens a page. The test fails if it throws, shows a dialog or asks for anything from elsewhere.
 * @param {TestContext} test
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function visit(test, address, device = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...device });
  const home = address.replace(/(?<=:\d+\/).*/, "");
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("console", (line) => {
    if (line.text().includes("Content Security Policy")) faults.push(line.text());
  });
  page.on("request", (request) => {
    if (![home, "data:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * Waits until `read` gives `expected`.
 * @template T
 * @param {() => Promise<T>} read
 * @param {T} expected
 */
export async function becomes(read, expected) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}
