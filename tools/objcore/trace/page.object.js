// The object's bytes and its isa's bits, with whatever the last step changed marked.

const HUES = [215, 150, 35, 285, 185, 340, 85, 255, 10];

// Children that are strings become text, never markup.
function html(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function tinted(element, index) {
  element.classList.add("tinted");
  element.style.setProperty("--hue", HUES[index % HUES.length]);
  return element;
}

function drawWord(spans, bytes, before, start) {
  const row = html("div", "word", html("span", "offset", `+${start}`)), owners = [];
  for (let offset = start; offset < start + 8; offset++) {
    const index = spans.findIndex(span => offset >= span.offset && offset < span.offset + span.size);
    const cell = html("span", "byte", bytes[offset]?.toString(16).padStart(2, "0") ?? "");
    if (index < 0) cell.classList.add("padding"); else tinted(cell, index);
    if (before && before[offset] !== bytes[offset]) cell.classList.add("changed");
    else if (!bytes[offset]) cell.classList.add("zero");
    row.append(cell);
    if (owners.at(-1)?.index === index) owners.at(-1).width++; else owners.push({ index, width: 1 });
  }
  for (const { index, width } of owners) {
    const owner = html("span", "owner", index < 0 ? "padding" : spans[index].name);
    owner.title = owner.textContent;
    owner.style.gridColumn = `span ${width}`;
    row.append(owner);
  }
  return row;
}

function drawBytes(operation, bytes, before) {
  const spans = [{ name: "isa", offset: 0, size: 8 }, ...operation.ivars.filter(ivar => ivar.offset)];
  const rows = [];
  for (let start = 0; start < bytes.length; start += 8) rows.push(drawWord(spans, bytes, before, start));
  if (operation.size > bytes.length) {
    rows.push(html("div", "detail", `and ${operation.size - bytes.length} bytes more`));
  }
  return rows;
}

function firstWord(bytes) {
  return bytes.slice(0, 8).reduceRight((word, byte) => word << 8n | BigInt(byte), 0n);
}

function bitsOf(word, first, width) {
  return BigInt.asUintN(width, word >> BigInt(first));
}

function drawIsa(operation, packedFields, word, before) {
  const raw = word && !(word & 1n);
  const fields = raw ? [packedFields[0], { name: "class pointer (raw isa)", first: 1, width: 63, whole: true }]
    : packedFields;
  const changed = (first, width) => bitsOf(word ^ before, first, width) ? "changed" : "";
  const parts = [];
  for (const top of [63, 31]) {
    const row = html("div", "bits");
    for (let bit = top; bit > top - 32; bit--) {
      const index = fields.findLastIndex(field => field.first <= bit), value = bitsOf(word, bit, 1);
      const cell = tinted(html("span", changed(bit, 1) || (value ? "" : "zero"), `${value}`), index);
      cell.title = `bit ${bit}: ${fields[index].name}`;
      row.append(cell);
    }
    parts.push(html("div", "ruler", html("span", "", `${top}`), html("span", "", `${top - 31}`)), row);
  }
  const rows = fields.map(({ name, meaning, first, width, whole }, index) => {
    const value = whole ? word : bitsOf(word, first, width);
    const row = html("tr", "",
      html("td", "", tinted(html("span", "", width > 1 ? `${first}–${first + width - 1}` : `${first}`), index)),
      html("td", "", name),
      html("td", changed(first, width), width > 1 && name !== "extra_rc" ? `0x${value.toString(16)}` : `${value}`));
    row.title = meaning ?? "";
    return row;
  });
  const { first, width } = packedFields.find(field => field.name.startsWith("shiftcls"));
  const mask = (1n << BigInt(width)) - 1n << BigInt(first), hex = value => `0x${value.toString(16)}`;
  const sum = !word ? "" : raw ? `the class ${operation.className} is at ${hex(word)}`
    : `isa & ISA_MASK (${hex(mask)})\n= ${hex(word & mask)}, the class ${operation.className}`;
  return [...parts, html("table", "", ...rows.reverse()), html("p", "sum", sum)];
}
