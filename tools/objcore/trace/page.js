// The page: choosing an operation and a step. The address's fragment is #OPERATION.STEP, from 1.

const trace = JSON.parse(document.getElementById("trace").textContent);
const byId = id => document.getElementById(id);
const state = { operation: null, position: 0, chart: null, player: null };

const PURPOSES = {
  objc_alloc: "What the compiler calls for [X alloc].",
  objc_alloc_init: "What the compiler calls for [[X alloc] init].",
  callAlloc: "Chooses between allocating directly and sending a message.",
  "hasCustomAWZ?": "Must +alloc or +allocWithZone: be sent? Always, until +initialize has finished.",
  objc_msgSend: "Finds the receiver's method and jumps to it.",
  objc_msgSendSuper: "A message to super: the search starts above the sender's class.",
  "method cache": "Each class remembers the methods that its messages have found.",
  callInitialize: "A class gets +initialize before its first message, superclass first.",
  _objc_rootAlloc: "NSObject's +alloc. It asks again, now about +allocWithZone:.",
  _objc_rootAllocWithZone: "NSObject's +allocWithZone:. The zone is ignored.",
  _class_createInstanceFromZone: "Finds the size, gets the memory, and writes the isa.",
  "canAllocNonpointer?": "May the retain count and flags share a word with the class?",
  instanceSize: "The ivars' size, rounded up to 8 and then to 16.",
  memory: "Every ivar starts as zero. It is not an object yet: it has no class.",
  initInstanceIsa: "Packs the class, the flags and a retain count of 1.",
  initIsa: "Stores the object's first word.",
  "isa written": "The memory now has a class, and is an object.",
  _objc_rootInit: "NSObject's -init returns its receiver untouched.",
  objc_release: "Drops one reference. The last one sends -dealloc.",
  _objc_rootDealloc: "NSObject's -dealloc. It frees at once if there is nothing to clean up.",
  objc_destructInstance: "Destroys ivars, releases associations, and zeroes weak references.",
  object_cxxDestruct: "Runs this class's .cxx_destruct, which releases its strong ivars.",
};

function purpose(step) {
  const name = step.label.split("(")[0];
  return Object.hasOwn(PURPOSES, name) ? [html("span", "purpose", PURPOSES[name])] : [];
}

function words(step, inLine = true) {
  const colon = inLine && step.kind !== "call" && step.kind !== "nested" && step.detail ? ":" : "";
  const parts = [["label", step.answer ? step.label : step.label + colon],
    ["answer", step.answer && step.answer + colon], ["detail", step.detail],
    ["place", step.place && `at ${step.place}`]];
  return parts.filter(([, text]) => text).flatMap(([kind, text]) => [html("span", kind, text), " "]);
}

function listOperations() {
  let thread = null;
  const threaded = trace.operations.some(operation => operation.thread !== "main thread");
  for (const operation of trace.operations) {
    if (threaded && operation.thread !== thread) byId("operations").append(html("h3", "", operation.thread));
    thread = operation.thread;
    const first = operation.steps[0];
    operation.button = html("button", "", html("b", "", first.label), html("span", "", operation.className),
      html("span", "count", operation.count > 1 ? `×${operation.count.toLocaleString("en")}` : ""),
      html("span", "place", operation.unfinished ? "unfinished" : first.place.split(" in ")[0]));
    operation.button.onclick = () => choose(operation, 0);
    byId("operations").append(operation.button);
  }
}

function listSteps(operation) {
  byId("steps").replaceChildren(...operation.steps.map((step, index) => {
    const item = html("li", step.kind, ...words(step));
    item.style.setProperty("--depth", step.depth);
    item.onclick = () => choose(operation, index);
    if (step.kind === "nested") {
      const link = item.appendChild(html("a", "", "open"));
      link.href = `#${step.operation + 1}.1`;
      link.onclick = event => event.stopPropagation();
    }
    return item;
  }));
}

function showObject(operation, position) {
  const upTo = end => operation.steps.slice(0, end).findLast(step => step.bytes)?.bytes;
  const bytes = upTo(position + 1), before = upTo(position);
  byId("address").textContent = bytes ? `${operation.className} at ${operation.address}, ${operation.size} bytes` : "";
  byId("word").textContent = bytes ? `0x${firstWord(bytes).toString(16).padStart(16, "0")}` : "";
  const coming = operation.steps.some(step => step.bytes);
  byId("bytes").replaceChildren(...bytes ? drawBytes(operation, bytes, before)
    : [html("div", "empty", coming ? "No memory yet. Step on to see it appear." : "This operation has no object.")]);
  byId("isa").replaceChildren(...bytes ? drawIsa(operation, trace.isaFields, firstWord(bytes), firstWord(before ?? bytes))
    : [html("div", "empty", "The isa is the object's first 8 bytes.")]);
}

// Scrolls the element's own pane, and never the page.
function reveal(element, pane) {
  const inner = element.getBoundingClientRect(), outer = pane.getBoundingClientRect(), room = 24;
  pane.scrollTop += Math.min(inner.top - outer.top - room, 0) + Math.max(inner.bottom - outer.bottom + room, 0);
}

function choose(operation, position) {
  const last = operation.steps.length - 1;
  position = Math.max(0, Math.min(position, last));
  if (operation !== state.operation) {
    state.operation?.button.classList.remove("current");
    operation.button.classList.add("current");
    reveal(operation.button, byId("operations"));
    listSteps(operation);
    state.chart = drawChart(operation, trace.operations, choose);
    byId("chart").replaceChildren(state.chart.picture);
    byId("chart-note").textContent = state.chart.paths > 1 ? "dashed: other calls' paths" : "";
  }
  Object.assign(state, { operation, position });
  [...byId("steps").children].forEach((item, index) => {
    item.classList.toggle("current", index === position);
    item.classList.toggle("later", index > position);
  });
  reveal(byId("steps").children[position], byId("steps"));
  reveal(state.chart.mark(position), byId("chart"));
  byId("now").replaceChildren(...words(operation.steps[position], false), ...purpose(operation.steps[position]));
  showObject(operation, position);
  Object.assign(byId("slider"), { max: last, value: position });
  byId("position").textContent = `step ${position + 1} of ${last + 1}`;
  byId("previous").disabled = operation === trace.operations[0] && position === 0;
  byId("next").disabled = operation === trace.operations.at(-1) && position === last;
  history.replaceState(null, "", `#${trace.operations.indexOf(operation) + 1}.${position + 1}`);
}

// Stepping past either end goes on to the neighbouring operation.
function move(by) {
  const position = state.position + by;
  const neighbour = trace.operations[trace.operations.indexOf(state.operation) + by];
  if (state.operation.steps[position]) choose(state.operation, position);
  else if (neighbour) choose(neighbour, by > 0 ? 0 : Infinity);
}

function togglePlay() {
  const atEnd = () => state.position === state.operation.steps.length - 1;
  clearInterval(state.player);
  if (!state.player && atEnd()) choose(state.operation, 0);
  state.player = state.player ? null : setInterval(() => atEnd() ? togglePlay() : move(1), 800);
  byId("play").textContent = state.player ? "Pause" : "Play";
}

function followFragment() {
  const [operation, step] = location.hash.slice(1).split(".").map(Number);
  choose(trace.operations[operation - 1] ?? trace.operations[0], (step || 1) - 1);
}

function connectControls() {
  byId("previous").onclick = () => move(-1);
  byId("next").onclick = () => move(1);
  byId("play").onclick = togglePlay;
  byId("slider").oninput = event => choose(state.operation, Number(event.target.value));
  byId("filter").oninput = event => {
    const wanted = event.target.value.toLowerCase();
    for (const { button } of trace.operations) button.hidden = !button.textContent.toLowerCase().includes(wanted);
  };
  document.onkeydown = event => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target.tagName !== "INPUT" && !event.altKey && !event.metaKey) move(by);
  };
  window.onhashchange = followFragment;
}

document.title = `objcore trace: ${trace.program}`;
byId("program").textContent = trace.program;
byId("notice").textContent =
  [trace.ending, trace.lost && `${trace.lost} events were beyond the trace's limits`].filter(Boolean).join("; ");
if (trace.operations.length) {
  listOperations();
  connectControls();
  followFragment();
} else {
  byId("controls").remove();
  document.querySelector("main").replaceChildren(html("div", "empty", "Nothing that was asked for happened."));
}
