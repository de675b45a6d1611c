// Run by .ci/checks/trace-page, in a folder that holds the traces of the two programs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, screenshot] = process.argv.slice(2);
const names = [
  "</script><img src=x onerror=document.title='broken'>",
  'a"] --> b["c|d\\ #quot; %%{init: {}}%%',
  "`**bold**` __init__ [link](x) $$x$$ fa:fa-car",
  "Café人 {a} {0}",
  "end",
];

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
const faults = [];
page.on("pageerror", error => faults.push(error.message));
page.on("request", request => request.isNavigationRequest() || faults.push(request.url()));

const text = selector => page.locator(selector).textContent();
const bytes = async () => (await page.locator("#bytes .byte").allTextContents()).join("");

async function stepTo(pattern) {
  for (let steps = 0; !pattern.test(await text("#now")); steps++) {
    assert(steps < 100, `no step matches ${pattern}`);
    await page.keyboard.press("ArrowRight");
  }
}

await page.goto(pathToFileURL("person.html").href);
assert.match(await text("#now"), /objc_alloc_init.*person\.m:\d+/);
assert.equal(await bytes(), "");
await page.click("#next");
await page.click("h1");
assert.match(await text(".node.current text"), /callAlloc/);
assert.match(await text("#chart"), /×1,000/);
await stepTo(/zeroed/);
assert.equal(await bytes(), "00".repeat(32));
await stepTo(/isa written/);
assert.match(await text("#word"), /^0x01.*[15d9]$/);
assert(await page.locator("#isa .bits .changed").count() > 3);
if (screenshot) await page.screenshot({ path: screenshot });
await stepTo(/^result/);
assert.equal((await bytes()).slice(16, 24), "24000000");

await page.goto(pathToFileURL("awkward-names.html").href);
for (const name of names) {
  await page.locator("#operations button", { hasText: name }).first().click();
  assert((await text("#steps")).includes(name), name);
  assert((await text("#steps")).includes('<b>&amp;".m'));
}
assert.equal(await page.locator("img").count(), 0);
assert.equal(await page.title(), "objcore trace: awkward-names");

await page.goto("about:blank");
await page.addScriptTag({ content: readFileSync("node_modules/mermaid/dist/mermaid.min.js", "utf8") });
const drawnLabels = source => page.evaluate(async source => {
  await mermaid.parse(source);
  document.body.innerHTML = (await mermaid.render("chart", source)).svg;
  return [...document.querySelectorAll(".node, .edgeLabel")].map(label => label.textContent);
}, source);
await assert.rejects(drawnLabels('flowchart TD\n a["b"c"] -->'));
const labels = await drawnLabels(readFileSync("person.mmd", "utf8"));
for (const label of ["_objc_rootAllocWithZone", "no ×1001"]) assert(labels.includes(label), labels.join("\n"));
const awkward = await drawnLabels(readFileSync("awkward-names.mmd", "utf8"));
const unwrapped = label => label.replaceAll(" ", "");
for (const name of names) assert(awkward.map(unwrapped).includes(unwrapped(name)), awkward.join("\n"));

assert.deepEqual(faults, []);
await browser.close();
