// The flowchart: every recorded path that resembles the chosen operation's, merged. The commonest
// path runs down the left lane, and what the others do besides down the right.

const ROW = 36, NODE_HEIGHT = 21, NODE_WIDTH = 216, LANE = 244, MARGIN = 22, PATHS_MAX = 12;

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

// A function that is called twice, as callAlloc is, gets two nodes, so that paths run downwards.
function pathOf(operation) {
  const seen = new Map(), path = [];
  operation.steps.forEach((step, index) => {
    if (step.kind === "nested") return;
    const name = step.kind === "decision" ? `${path.at(-1)?.key} ${step.label}` : step.label;
    seen.set(name, (seen.get(name) || 0) + 1);
    path.push({ key: `${seen.get(name)} ${name}`, step, index });
  });
  return path;
}

function relatives(operation, operations) {
  const others = operations.filter(other => other !== operation &&
    other.className === operation.className && other.steps[0].label === operation.steps[0].label);
  return [operation, ...others.slice(0, PATHS_MAX - 1)].sort((a, b) =>
    b.count - a.count || a.steps.length - b.steps.length);
}

function mergePaths(operations) {
  const order = [], nodes = new Map(), edges = new Map();
  operations.forEach((operation, rank) => {
    let last = null;
    for (const stop of pathOf(operation)) {
      if (!nodes.has(stop.key)) {
        nodes.set(stop.key, { step: stop.step, lane: rank ? 1 : 0, key: stop.key, operation });
        order.splice(order.indexOf(nodes.get(last?.key)) + 1, 0, nodes.get(stop.key));
      }
      if (last) {
        const key = `${last.key}\n${stop.key}`;
        if (!edges.has(key)) {
          edges.set(key, { from: nodes.get(last.key), to: nodes.get(stop.key), counts: new Map() });
        }
        const counts = edges.get(key).counts, answer = last.step.answer;
        counts.set(answer, (counts.get(answer) || 0) + operation.count);
      }
      last = stop;
    }
  });
  return { order, nodes, edges };
}

function placeNodes(order) {
  order.forEach((node, row) => {
    node.x = MARGIN + NODE_WIDTH / 2 + node.lane * LANE;
    node.y = NODE_HEIGHT / 2 + 2 + row * ROW;
  });
}

function caption({ kind, label, detail }) {
  if (label === "callInitialize") return detail;
  const brief = detail.split(/ \(| at 0x/)[0];
  return kind === "fact" && brief && !brief.includes("0x") && label !== "result" ? `${label}: ${brief}` : label;
}

function drawNode(node) {
  const w = NODE_WIDTH / 2, h = NODE_HEIGHT / 2, label = caption(node.step), fits = 29;
  const outline = node.step.kind === "decision"
    ? svg("polygon", { points: `${-w},0 ${h - w},${-h} ${w - h},${-h} ${w},0 ${w - h},${h} ${h - w},${h}` })
    : svg("rect", { x: -w, y: -h, width: 2 * w, height: 2 * h, rx: node.step.kind === "call" ? 4 : h });
  const text = svg("text", {}, label.length > fits + 6 ? `${label.slice(0, fits + 5)}…` : label);
  if (label.length > fits) text.setAttribute("font-size", 9.8);
  node.element = svg("g", { transform: `translate(${node.x} ${node.y})` },
    svg("title", {}, label), outline, text);
  return node.element;
}

// The line, where its arrow lands and which way it points, and where its label goes.
function route({ from, to }, order) {
  const w = NODE_WIDTH / 2, h = NODE_HEIGHT / 2, down = to.y > from.y;
  const blocked = lane => order.some(node => node.lane === lane && node.y > from.y && node.y < to.y);
  if (down && from.lane === to.lane && !blocked(to.lane)) {
    return { line: `M${from.x} ${from.y + h}V${to.y - h - 4}`, tip: [to.x, to.y - h, 0],
      label: [from.x + 8, from.y + h + (to.y - from.y > ROW ? 14 : 8)] };
  }
  if (down && from.lane < to.lane && !blocked(to.lane)) {
    return { line: `M${from.x + w} ${from.y}H${to.x - 8}q8 0 8 8V${to.y - h - 4}`,
      tip: [to.x, to.y - h, 0], label: [from.x + w + 10, from.y - 9] };
  }
  if (down && from.lane > to.lane && !blocked(from.lane)) {
    return { line: `M${from.x} ${from.y + h}V${to.y - 8}q0 8 -8 8H${to.x + w + 4}`,
      tip: [to.x + w, to.y, 90], label: [from.x + 8, from.y + h + 8] };
  }
  // Otherwise through the gutter between the lanes.
  const side = node => node.x + (node.lane ? -w : w), gutter = MARGIN + (NODE_WIDTH + LANE) / 2;
  return { line: `M${side(from)} ${from.y}H${gutter}V${to.y}H${side(to)}`,
    tip: [side(to), to.y, to.lane ? -90 : 90], label: [gutter + 5, from.y + (down ? h + 8 : -h - 8)] };
}

function drawEdge(edge, order) {
  const { line, tip, label } = route(edge, order);
  const answered = [...edge.counts.keys()].some(answer => answer);
  const branches = answered || edge.from.lane < edge.to.lane || edge.from === order[0];
  const words = [...edge.counts].map(([answer, count]) => `${answer} ×${count.toLocaleString("en")}`);
  edge.element = svg("g", {}, svg("path", { class: "line", d: line }),
    svg("path", { class: "head", d: "M0 0l-3.5 -6h7z", transform: `translate(${tip[0]} ${tip[1]}) rotate(${tip[2]})` }),
    svg("text", { x: label[0], y: label[1], class: answered ? "answered" : "" },
      branches ? words.join(", ").trim() : ""));
  return edge.element;
}

// Returns the picture, and a function that marks a step on it.
function drawChart(operation, operations, choose) {
  const merged = relatives(operation, operations), path = pathOf(operation);
  const { order, nodes, edges } = mergePaths(merged);
  placeNodes(order);
  const lanes = order.some(node => node.lane) ? 2 : 1;
  const width = 2 * MARGIN + NODE_WIDTH + (lanes - 1) * LANE + (lanes === 1 ? 60 : 0);
  const picture = svg("svg", { viewBox: `0 0 ${width} ${order.at(-1).y + NODE_HEIGHT}`, role: "img",
    "aria-label": "Flowchart", style: `max-width: ${width * 1.05}px` });
  for (const edge of edges.values()) picture.append(drawEdge(edge, order));
  for (const node of order) {
    const owner = path.some(stop => stop.key === node.key) ? operation : node.operation;
    picture.appendChild(drawNode(node)).onclick = () =>
      choose(owner, pathOf(owner).find(stop => stop.key === node.key).index);
  }

  function mark(position) {
    for (const node of order) node.element.setAttribute("class", "node");
    for (const edge of edges.values()) edge.element.setAttribute("class", "edge");
    path.forEach((stop, i) => {
      const state = stop.index <= position ? "done" : "ahead";
      nodes.get(stop.key).element.classList.add(state);
      if (i) edges.get(`${path[i - 1].key}\n${stop.key}`).element.classList.add(state);
    });
    const current = nodes.get(path.findLast(stop => stop.index <= position).key).element;
    current.classList.add("current");
    return current;
  }
  return { picture, mark, paths: merged.length };
}
