// The status page's script. It polls /status, and shows mining, a search or a benchmark.
"use strict";

const MINING_POLL_MS = 2000;
// Ctrl-C is an ordinary way to end a search or a benchmark, and the server stays for only 0.7 s after it
// (watched_run.cpp). So these runs are polled more often.
const QUICK_POLL_MS = 600;
// The figures are marked as outdated once a request has had no answer for this long.
const OUTDATED_AFTER_MS = 3000;
const GIVE_UP_AFTER_MS = 30000;

const TONES = {
  good: ["mining", "searching", "benchmarking", "finished", "hashing", "connected", "accepted", "block"],
  warn: ["paused", "preparing", "cooling", "connecting", "stale", "dropped", "needs a look"],
  bad: ["trouble", "failed", "unreachable", "down", "restarting", "disabled", "rejected"],
};

// ---- Figures as text

const UNKNOWN = "–";
// A longer figure would not fit into a tile on a phone.
const LONGEST_FIGURE = 12;

const count = number => number.toLocaleString("en");
const rounded = (number, digits) => number.toLocaleString("en", {maximumSignificantDigits: digits});
const withUnit = (number, unit) => number == null ? UNKNOWN : `${Math.round(number)} ${unit}`;
const clock = time => new Date(time * 1000).toLocaleTimeString("en-GB");

// This rounds down, so that a mere chance never reads as 100%.
function chance(ratio) {
  if (ratio >= 0.995) return "over 99%";
  return `${ratio < 0.01 ? figure(100 * ratio, 2) : Math.floor(100 * ratio)}%`;
}

// Returns, for example, "5.243 trillion".
const largeCount = number => number < 1e9 ? count(number)
  : number.toLocaleString("en", {notation: "compact", compactDisplay: "long", maximumSignificantDigits: 4});

// Returns, for example, "19.75 MH/s".
function scaled(number, unit) {
  if (number == null) return UNKNOWN;
  const prefixes = ["", "k", "M", "G", "T", "P", "E"];
  const step = Math.max(0, Math.min(prefixes.length - 1, Math.floor(Math.log10(number) / 3)));
  return `${rounded(number / 1000 ** step, 4)} ${prefixes[step]}${unit}`;
}

// Writes the number out if that is short enough, and otherwise as "5.243 T" or "4.657e-10".
function figure(number, digits = 21) {
  const text = rounded(number, digits);
  if (text.length <= LONGEST_FIGURE) return text;
  return number >= 1000 && number < 1e21 ? scaled(number, "") : number.toExponential(Math.min(digits - 1, 3));
}

// A difficulty that somebody chose is shown exactly. A computed one keeps six digits, or all before the point.
function difficulty(number) {
  if (!number) return UNKNOWN;
  if (rounded(number, 21).length <= LONGEST_FIGURE) return figure(number);
  return number >= 1e6 ? figure(Math.round(number)) : figure(number, 6);
}

// This uses the same words as the log (duration_text in util/text.cpp).
function duration(seconds) {
  if (seconds == null) return UNKNOWN;
  if (seconds > 0 && seconds < 0.9995) return `${figure(1000 * seconds, 3)} ms`;
  if (seconds < 59.5) return `${rounded(seconds, 2)} s`;
  for (const [unit, part, partSeconds, parts, most] of
       [["min", "s", 1, 60, 60], ["h", "min", 60, 60, 24], ["days", "h", 3600, 24, 365]]) {
    const all = Math.max(Math.round(seconds / partSeconds), parts);
    const [whole, rest] = all >= 10 * parts ? [Math.round(all / parts), 0] : [Math.floor(all / parts), all % parts];
    if (whole < most) return `${whole} ${unit}`.replace(/^1 days/, "1 day") + (rest ? ` ${rest} ${part}` : "");
  }
  const years = (seconds / 31556952).toLocaleString("en", {notation: "compact", compactDisplay: "long"});
  return seconds > 3e19 ? "for ever" : years === "1" ? "1 year" : `${years} years`;
}

// ---- Building and updating elements

const byId = id => document.getElementById(id);

// Names come from pools and users. They reach the page only as text nodes, through append().
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("chart").namespaceURI, tag), attributes, children);
const toned = (tone, text) => element("span", {class: tone}, text);
const badge = word => toned(`badge ${Object.keys(TONES).find(tone => TONES[tone].includes(word)) ?? "dim"}`, word);
const noted = (main, ...notes) => [main, ...notes.filter(Boolean).map(note => element("small", {}, note))];
// Lets a long address wrap after its scheme or before its port, rather than in the middle of a number.
const wrappable = address => element("span", {},
  ...address.split(/(?<=\/\/)|(?=:\d+$)/).flatMap(part => [element("wbr", {}), part]).slice(1));
const paragraph = text => element("p", {}, text);
const tile = (title, ...lines) => element("div", {}, element("dt", {}, title), element("dd", {}, ...noted(...lines)));

// Keeps the common start, and inserts the new rest before it deletes the old, so that a selection stays in place.
function updateText(node, text) {
  let common = 0;
  while (common < text.length && text[common] === node.data[common]) ++common;
  node.insertData(common, text.slice(common));
  node.deleteData(text.length, node.length);
}

// Makes the children of `parent` equal to `wanted`. It changes the present nodes in place, because replacing them
// would clear the user's selection. A node with a data-key keeps its identity while others come and go around it.
function update(parent, wanted) {
  const keyOf = node => node.dataset?.key;
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) {
    if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  }
  wanted.forEach((fresh, i) => {
    const old = parent.childNodes[i] ?? null;
    if (old?.nodeName !== fresh.nodeName || keyOf(old) !== keyOf(fresh)) {
      parent.insertBefore(fresh, old);
    } else if (fresh instanceof Text) {
      if (old.data !== fresh.data) updateText(old, fresh.data);
    } else if (!old.isEqualNode(fresh)) {
      for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const {name, value} of fresh.attributes) old.setAttribute(name, value);
      update(old, [...fresh.childNodes]);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

// Fills the element with that id, or hides it if there is nothing to show.
function put(id, ...children) {
  update(byId(id), [...element("div", {}, ...children).childNodes]);
  byId(id).hidden = children.length === 0;
}

// A column is [heading, function from a row to its cell, class]. Rows that move need a `keyOf`.
function putTable(id, title, rows, columns, keyOf) {
  if (rows.length === 0) return put(id);
  const cell = (row, [label, read, className = ""]) => {
    const content = read(row);
    const attributes = {class: content === UNKNOWN ? `${className} unknown` : className, "data-label": label};
    return element("td", attributes, ...[content].flat());
  };
  const line = row => element("tr", keyOf ? {"data-key": keyOf(row)} : {}, ...columns.map(column => cell(row, column)));
  const heading = element("tr", {}, ...columns.map(([label, , className = ""]) => element("th", {class: className}, label)));
  put(id, element("h2", {}, title), element("table", {}, heading, ...rows.map(line)));
}

// ---- Parts that every run has

const toneAbove = (number, warn, bad) => number > bad ? "bad" : number > warn ? "warn" : "";
const sumOf = (items, key) => items.reduce((sum, item) => sum + item[key], 0);
const hardwareErrors = errors => toned(errors ? "bad" : "", count(errors));

function rateTile({hashes_per_second: rate}, note) {
  return tile("Hash rate", scaled(rate, "H/s"), note);
}

function powerTile({hashes_per_second: rate, watts}) {
  return tile("Power", withUnit(watts, "W"), watts && scaled(rate / watts, "H/J"));
}

function showDevices({devices, ended}, resultColumns) {
  const stateOf = device => ended && ["hashing", "waiting"].includes(device.state) ? "done" : device.state;
  putTable("devices", "Devices", devices, [
    ["Device", d => noted(d.label, d.name), "text"],
    ["State", d => noted(badge(stateOf(d)), d.setup?.launch_config), "left"],
    ["Rate", d => scaled(d.hashes_per_second, "H/s")],
    ["Temp", d => d.celsius == null ? UNKNOWN : toned(toneAbove(d.celsius, 79, 89), withUnit(d.celsius, "°C"))],
    ["Fan", d => withUnit(d.fan_percent, "%")],
    ["Power", d => withUnit(d.watts, "W")],
    ["Efficiency", d => scaled(d.hashes_per_joule, "H/J"), "wide"],
    ...resultColumns,
    ["HW errors", d => hardwareErrors(d.hardware_errors)],
  ]);
}

// Returns the smallest step of 1, 2 or 5 times a power of ten that reaches `most` in five steps.
function gridStep(most) {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  return [1, 2, 5, 10].map(factor => factor * power).find(step => 5 * step >= most);
}

function drawChart({history, time, hashes_per_second}) {
  const points = [...history, [time, hashes_per_second]];
  const chart = byId("chart");
  const [left, right, top, bottom] = [72, chart.clientWidth - 6, 10, chart.clientHeight - 22];
  const most = 1.05 * Math.max(...points.map(point => point[1])) || 1;
  const step = gridStep(most);
  const steps = Math.ceil(most / step);
  const start = Math.min(points[0][0], time - 60);
  const x = t => left + (right - left) * (t - start) / (time - start);
  const y = rate => bottom - (bottom - top) * rate / (steps * step);

  const axes = [];
  for (let i = 0; i <= steps; ++i) {
    axes.push(shape("line", {x1: left, x2: right, y1: y(i * step), y2: y(i * step)}),
              shape("text", {x: left - 8, y: y(i * step) + 4, "text-anchor": "end"}, scaled(i * step, "H/s")));
  }
  ["start", "middle", "end"].forEach((anchor, i) => {
    const t = start + (time - start) * i / 2;
    axes.push(shape("text", {x: x(t), y: bottom + 17, "text-anchor": anchor}, clock(t)));
  });
  update(byId("axes"), axes);

  const curve = "M" + points.map(([t, rate]) => `${x(t).toFixed(1)},${y(rate).toFixed(1)}`).join("L");
  byId("curve").setAttribute("d", curve);
  byId("area").setAttribute("d", `${curve}V${bottom}H${x(points[0][0])}Z`);

  const mark = ([t, rate]) => {
    byId("marker").setAttribute("cx", x(t));
    byId("marker").setAttribute("cy", y(rate));
    put("pointed", `${scaled(rate, "H/s")} at ${clock(t)}`);
  };
  chart.onpointermove = event => mark(points.find(([t]) => x(t) >= event.offsetX) ?? points.at(-1));
  chart.onpointerleave = () => mark(points.at(-1));
  if (!chart.matches(":hover")) mark(points.at(-1));
}

// ---- Mining

const refused = shares => shares.rejected + shares.stale;
const refusedRatio = shares => refused(shares) / (shares.accepted + refused(shares)) || 0;
const tonedByRejects = (shares, text) => toned(toneAbove(refusedRatio(shares), 0.02, 0.05), text);

const SHARE_COLUMNS = [
  ["Accepted", ({shares}) => count(shares.accepted)],
  ["Rejected", ({shares}) => tonedByRejects(shares, count(refused(shares)))],
  ["Dropped", ({shares}) => count(shares.dropped)],
];

function outcomeTiles({solo, shares, seconds_per_share, seconds_since_accepted}) {
  // By chance alone, only one wait in 3,000 lasts eight times the mean.
  const isOverdue = seconds_per_share && seconds_since_accepted > Math.max(8 * seconds_per_share, 20);
  const lost = element("span", {}, tonedByRejects(shares, count(refused(shares))), ` / ${count(shares.dropped)}`);
  return [
    tile(solo ? "Blocks accepted" : "Accepted", count(shares.accepted), shares.accepted &&
         toned(isOverdue ? "warn" : "", `the last ${duration(Math.ceil(seconds_since_accepted))} ago`)),
    tile("Rejected / dropped", lost,
         refused(shares) && tonedByRejects(shares, `${rounded(100 * refusedRatio(shares), 3)}% of answers`)),
  ];
}

function poolTiles({pools, shares, seconds_per_share, seconds_per_block}, job) {
  const best = pools.reduce((a, b) => b.best_share_on_pool_scale > a.best_share_on_pool_scale ? b : a, pools[0]);
  const scale = job?.block_difficulty / job?.network_difficulty;
  return [
    tile("A share every", toned(seconds_per_share > 3600 ? "warn" : "", duration(seconds_per_share)),
         job && `at difficulty ${difficulty(job.difficulty)}`),
    tile("A block every", duration(seconds_per_block), `${count(shares.blocks)} found`),
    tile("Best share", difficulty(best?.best_share_on_pool_scale),
         best?.job && `a block takes ${difficulty(best.job.block_difficulty)}`),
    tile("Network difficulty", difficulty(job?.network_difficulty),
         Math.abs(scale - 1) > 1e-6 && `× ${rounded(scale, 6)} on the pool's scale`),
  ];
}

function soloTiles({seconds_per_block}, job) {
  return [
    tile("A block every", duration(seconds_per_block), "on average"),
    tile("Chance of a block", seconds_per_block ? chance(-Math.expm1(-86400 / seconds_per_block)) : UNKNOWN,
         "within a day"),
    tile("Height", job?.height ? count(job.height) : UNKNOWN),
    tile("Network difficulty", difficulty(job?.network_difficulty)),
  ];
}

function showPools({pools, ended}) {
  const stateOf = pool => {
    if (pool.disabled) return "off";
    if (pool.connected) return "connected";
    if (pool.down) return "down";
    return ended ? "closed" : pool.active ? "connecting" : "standby";
  };
  // Without a connection, a pool's job and ping describe only the past.
  const ifConnected = read => pool => pool.connected && pool.job ? read(pool) : UNKNOWN;
  const nodes = pools.filter(pool => pool.solo).length;
  const [title, heading] = nodes === 0 ? ["Pools", "Pool"]
                         : nodes === pools.length ? ["Nodes", "Node"] : ["Pools and nodes", "Server"];
  putTable("pools", title, pools, [
    [heading, p => noted(wrappable(p.name), wrappable(p.url), p.user), "text"],
    ["State", p => badge(stateOf(p)), "left"],
    ["Algorithm", p => p.algo],
    ["Height", ifConnected(p => p.job.height ? count(p.job.height) : UNKNOWN)],
    ["Difficulty", ifConnected(p => difficulty(p.solo ? p.job.network_difficulty : p.job.difficulty))],
    ["Ping", ifConnected(p => withUnit(p.round_trip_ms, "ms"))],
    ...SHARE_COLUMNS,
    ["Disconnects", p => count(p.disconnects)],
  ]);
}

function showLosses({solo, reject_reasons, drop_reasons}) {
  const rowsOf = (outcome, reasons) => Object.entries(reasons).map(([reason, total]) => ({outcome, reason, total}));
  const rows = [...rowsOf("rejected", reject_reasons), ...rowsOf("dropped", drop_reasons)];
  rows.sort((a, b) => b.total - a.total);
  putTable("losses", `Rejected and dropped ${solo ? "blocks" : "shares"}`, rows, [
    ["Reason", row => row.reason, "text"],
    ["Result", row => badge(row.outcome), "left"],
    ["Count", row => count(row.total)],
  ], row => `${row.outcome} ${row.reason}`);
}

function showLatest({solo, pools, recent_shares}) {
  const outcomeOf = share => !solo && share.block && share.outcome === "accepted" ? "block" : share.outcome;
  const difficultyColumns = [
    ["Difficulty", s => difficulty(s.difficulty_on_pool_scale)],
    ["Needed", s => difficulty(s.job_difficulty), "wide"],
  ];
  putTable("latest", solo ? "Latest blocks" : "Latest shares", recent_shares.slice(0, 10), [
    ["Time", s => clock(s.time), "left"],
    ["Result", s => noted(badge(outcomeOf(s)), s.reason), "text"],
    ["Device", s => s.device, solo ? "left" : "left wide"],
    [solo ? "Node" : "Pool", s => pools[s.pool]?.name ?? "", "text wide"],
    ...solo ? [] : difficultyColumns,
  ], share => `${share.time} ${share.difficulty}`);
}

function showMining(status) {
  const {solo, pools, accepted_hashes, uptime_seconds} = status;
  const job = pools.find(pool => pool.active)?.job;
  const byShares = !solo && accepted_hashes && `${scaled(accepted_hashes / uptime_seconds, "H/s")} by shares`;
  put("totals", rateTile(status, byShares), powerTile(status), ...outcomeTiles(status),
      ...(solo ? soloTiles : poolTiles)(status, job));
  showDevices(status, SHARE_COLUMNS);
}

// ---- A search and a benchmark

function showGoal({search}) {
  if (!search) {
    put("goal");
    put("results");
    return;
  }
  put("goal", element("h2", {}, `Goal of the ${search.command} search`), paragraph(search.goal));
  const rows = search.results.map(result => element("p", {"data-key": result}, element("code", {}, result)));
  const title = search.found > rows.length ? `The latest ${rows.length} results` : "Results";
  const note = element("small", {}, "The salts and nonces are only in the program's own output.");
  put("results", ...rows.length ? [element("h2", {}, title), ...rows, paragraph(note)] : []);
}

function showSearch(status) {
  const {search, watts} = status;
  const bar = element("div", {class: "bar"}, element("div", {style: `width: ${100 * search.chance_so_far}%`}));
  const outlook = endingOf(status)
    ? [tile("Found", count(search.found)), tile("This run took", duration(status.uptime_seconds))]
    : [tile("Expected time", duration(search.expected_seconds), "to the next result", `${count(search.found)} found so far`),
       tile("Chance so far", chance(search.chance_so_far), bar, "of a result by now")];
  put("totals", ...outlook, tile("Tries", largeCount(search.tries)), rateTile(status, watts && withUnit(watts, "W")));
  showDevices(status, []);
}

function showBenchmark(status) {
  const errors = sumOf(status.devices, "hardware_errors");
  put("totals", rateTile(status), powerTile(status), tile("Hashes", largeCount(sumOf(status.devices, "hashes"))),
      tile("Hits verified", count(sumOf(status.devices, "hits")), toned(errors ? "bad" : "", `${count(errors)} wrong`)));
  showDevices(status, [["Hits verified", d => count(d.hits)]]);
}

// ---- The whole page

const ACTIVITIES = {
  mining: {subject: "Mining", working: "mining", show: showMining},
  search: {subject: "The search", working: "searching", show: showSearch},
  benchmark: {subject: "The benchmark", working: "benchmarking", show: showBenchmark},
};

// Returns "finished", "stopped" or "failed", or null while the run goes on.
const endingOf = status => status.ended ?? (status.search?.finished ? "finished" : null);

function stateOf(status) {
  const {health, paused, devices, activity} = status;
  if (endingOf(status)) return endingOf(status);
  if (!health.ok) return "trouble";
  if (paused) return "paused";
  if (health.warnings.length) return "needs a look";
  return devices.some(device => device.state === "hashing") ? ACTIVITIES[activity].working : devices[0].state;
}

function noticeOf(status) {
  const {activity, search, time} = status;
  const {subject} = ACTIVITIES[activity];
  const results = !search ? "" : search.found === 0 ? ", without a result"
                : `, with ${count(search.found)} result${search.found === 1 ? "" : "s"}`;
  switch (endingOf(status)) {
    case "finished": return ["good", `${subject} finished at ${clock(time)}${results}.`];
    case "stopped": return ["dim", `${subject} was stopped at ${clock(time)}${results}.`];
    case "failed": return ["bad", `${subject} failed at ${clock(time)}${results}. The figures below are its last.`];
    default: return activity === "benchmark" ? ["dim", "This is a benchmark. It measures the rate, and mines nothing."] : [];
  }
}

function showState(word, isOutdated, [tone, notice]) {
  put("state", badge(word));
  put("notice", ...notice ? [notice] : []);
  byId("notice").className = tone ?? "";
  document.body.classList.toggle("outdated", isOutdated);
}

function show(status) {
  const {activity, health} = status;
  const [rig, ending] = [status.rig ?? "ccminer", endingOf(status)];
  const facts = [`ccminer ${status.version}`, status.solo && "solo", status.algo, status.n && `N = ${status.n}`,
                 `${ending ? "ran" : "up"} ${duration(status.uptime_seconds)}`, status.paused].filter(Boolean);
  document.title = `${ending ?? scaled(status.hashes_per_second, "H/s")} · ${rig}`;
  document.querySelector("main").hidden = false;
  put("rig", rig);
  put("about", ...facts.flatMap(fact => [" · ", element("span", {}, fact)]).slice(1));
  // The figures of a search or a benchmark that ended well are its result, so they do not go out of date.
  showState(stateOf(status), ending === "failed" || (ending !== null && activity === "mining"), noticeOf(status));
  put("problems", ...health.problems.map(paragraph));
  put("warnings", ...health.warnings.map(paragraph));
  for (const showPart of [ACTIVITIES[activity].show, showGoal, showPools, showLosses, showLatest, drawChart]) {
    showPart(status);
  }
  window.onresize = () => drawChart(status);
}

// The last problems and warnings stay on the page, since they may be the reason for the silence.
function showSilence(last) {
  if (last && endingOf(last)) return;
  document.title = `unreachable · ${byId("rig").textContent}`;
  const since = last ? `since ${clock(last.time)}. Everything below is from that time` : "yet";
  showState("unreachable", true, ["bad", `ccminer has not answered ${since}.`]);
}

// Returns null unless the answer is a status. A proxy may answer with an error of its own, even in JSON.
async function fetchStatus() {
  try {
    const response = await fetch("status", {signal: AbortSignal.timeout(GIVE_UP_AFTER_MS)});
    const status = await response.json();
    return response.ok && status.activity in ACTIVITIES ? status : null;
  } catch {
    return null;
  }
}

// Polling goes on after a run has ended, so that the page picks up the next run on the same port.
async function poll(last) {
  const overdue = setTimeout(showSilence, OUTDATED_AFTER_MS, last);
  const status = await fetchStatus();
  clearTimeout(overdue);
  const isQuick = status && status.activity !== "mining";
  setTimeout(poll, isQuick ? QUICK_POLL_MS : MINING_POLL_MS, status ?? last);
  if (status) {
    show(status);
  } else {
    showSilence(last);
  }
}

poll(null);
