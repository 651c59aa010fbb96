// The recipe of docs/dice.md. It makes the same checks as `nshl-bot verify`.

// SHA-256 (FIPS 180-4) is written out, because browsers withhold their own from pages served over plain http.
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every(prime => n % prime)) PRIMES.push(n);
const fractionBits = root => (root % 1) * 2 ** 32 | 0;
const ROUND_CONSTANTS = PRIMES.map(prime => fractionBits(Math.cbrt(prime)));

function sha256(bytes) {
  const rotate = (word, by) => word >>> by | word << 32 - by;
  const padded = new Uint8Array(bytes.length + 72 & ~63), view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let state = PRIMES.slice(0, 8).map(prime => fractionBits(Math.sqrt(prime)));
  for (let start = 0; start < padded.length; start += 64) {
    const words = [];
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      const x = words[i - 15], y = words[i - 2];
      words[i] = i < 16 ? view.getInt32(start + 4 * i) : words[i - 16] + words[i - 7]
        + (rotate(x, 7) ^ rotate(x, 18) ^ x >>> 3) + (rotate(y, 17) ^ rotate(y, 19) ^ y >>> 10) | 0;
      const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g) + ROUND_CONSTANTS[i] + words[i];
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c);
      [a, b, c, d, e, f, g, h] = [first + second | 0, a, b, c, d + first | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => state[i] + word | 0);
  }
  return state.flatMap(word => [24, 16, 8, 0].map(shift => word >>> shift & 255));
}

const toHex = bytes => bytes.map(byte => byte.toString(16).padStart(2, "0")).join("");
const fromHex = hex => hex.match(/../g).map(pair => parseInt(pair, 16));

function hmac(key, message) {
  const masked = mask => Array.from({length: 64}, (_, i) => (key[i] || 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...new TextEncoder().encode(message)])]);
}

function roll(key, purpose, sides, witness) {
  const range = 1n << 256n;
  for (let counter = 0; ; counter++) {
    const value = BigInt("0x" + toHex(hmac(fromHex(key), `${purpose}:${counter}:${witness}`)));
    if (value < range - range % BigInt(sides)) return Number(value % BigInt(sides)) + 1;  // or low rolls are favoured
  }
}

const GOALIE_SHARE = 6;  // a goalie's time counts for a sixth
class Unreadable extends Error {}
class Mismatch extends Error {}
const packed = text => text.replace(/[\s>]/g, "");  // white space and quotation marks mean nothing
const unescaped = text => decodeURIComponent(text.replace(/\+/g, " "));
const games = count => count == 1 ? "1 game" : `${count} games`;

function whole(text, least = 0) {
  if (!/^\d{1,9}$/.test(text) || +text < least) throw new RangeError(text);
  return +text;
}

function readBlock(ruling) {
  const [, version, body] = packed(ruling).match(/BEGINNSHLDICE(\d+);(.*?)ENDNSHLDICE;/) || [];
  if (!body) throw new Unreadable("There is no whole dice block here. It runs from BEGIN NSHL DICE to END NSHL DICE, and is in the small file attached to the ruling.");
  if (version != "1") throw new Unreadable(`This dice block is version ${version}, and needs a newer page. Mail VERIFY to get one.`);
  try {
    const fields = body.split(";").filter(Boolean).map(field => field.split("="));
    const named = Object.fromEntries(fields.filter(([name]) => !name.includes(":")).map(([name, value]) => [name, unescaped(value)]));
    const entrants = fields.filter(([label]) => label.includes(":")).map(([label, time]) => {
      const [team, name, mark] = label.split(":");
      return {team, name: unescaped(name), isGoalie: mark == "G", time: whole(time, 1)};
    });
    const isWhole = ["game", "unit", "witness", "hash", "player"].every(name => name in named);
    if (!isWhole || !entrants.length || !/^[0-9a-f]{64}$/i.test(named.key)) throw new RangeError();
    const column = named.column && {
      span: named.column,
      lowest: whole(named.column.split("-")[0]),
      rows: named.rows.split(",").filter(Boolean).map(row => row.split(":")).map(([top, length]) => [whole(top, 1), whole(length)]),
    };
    if (column && !column.rows.length) throw new RangeError();
    return {...named, entrants, column, gp: whole(named.gp), gi: whole(named.gi), immune: whole(named.immune), length: whole(named.length)};
  } catch {
    throw new Unreadable("The dice block is damaged. Copy it again from the ruling.");
  }
}

// Each of the next four functions adds its working to `steps`, or throws a Mismatch.
function checkKey(block, briefing, steps) {
  const hash = toHex(sha256(fromHex(block.key))), text = packed(briefing).toLowerCase();
  if (hash != block.hash) throw new Mismatch("The key does not give the hash that stands beside it.");
  if (!text) return;
  const listed = text.split(`game${block.game.toLowerCase()}:`).slice(1).map(rest => rest.slice(0, 64));
  const promised = (text.length == 64 ? [text] : listed).filter(each => /^[0-9a-f]{64}$/.test(each));
  if (!promised.length) throw new Unreadable(`The second box has no hash for game ${block.game}. Use the briefing that opened that game.`);
  if (!promised.includes(hash)) throw new Mismatch(`The key is not the one that was promised for game ${block.game}.`);
  steps.push(`The key's hash, ${hash.slice(0, 8)}..., is the one in the briefing. So the dice were fixed before the game.`);
}

function drawPlayer(block, steps) {
  if (block.witness) steps.push(`A witness's words were mixed into the dice: "${block.witness}".`);
  const gcd = (a, b) => b ? gcd(b, a % b) : a;
  const weights = block.entrants.map(entrant => entrant.time * (entrant.isGoalie ? 1 : GOALIE_SHARE));
  const common = weights.reduce(gcd);
  let tickets = 0;
  const lastTickets = weights.map(weight => tickets += weight / common);
  const draw = roll(block.key, "player", tickets, block.witness), index = lastTickets.findIndex(last => draw <= last);
  const drawn = block.entrants[index];
  steps.push(block.unit == "named" && weights.length == 1 ? `The commissioner named ${drawn.name}, so there was no draw.`
    : `The ${weights.length} who played share ${tickets} tickets by ice time, a goalie's time counting a sixth. `
    + `The draw is ${draw}, and ${drawn.name} (${drawn.time} ${block.unit}) holds tickets ${(lastTickets[index - 1] || 0) + 1} to ${lastTickets[index]}.`);
  return drawn;
}

function rollLength(block, drawn, steps) {
  const total = block.gp + block.gi, column = block.column;
  if (drawn.isGoalie) {
    const length = roll(block.key, "goalie", 6, block.witness);
    steps.push(`A goalie is out for the roll of a d6, which is ${length}.`);
    return length;
  }
  if (total >= block.immune) {
    steps.push(`His GP+GI is ${total}, and at ${block.immune} or more a skater cannot be hurt.`);
    return 0;
  }
  if (!column || column.lowest > total) throw new Mismatch(`The chart column is not the one for GP+GI ${total}.`);
  const sides = column.rows[column.rows.length - 1][0], rolled = roll(block.key, "chart", sides, block.witness);
  const [, length] = column.rows.find(([top]) => rolled <= top);
  steps.push(`His GP+GI of ${total} is in column ${column.span} of the chart. The d${sides} rolls ${rolled}, which gives ${games(length)}.`);
  return length;
}

// The block's own verdict and the mail's "Injury:" line must both agree with the dice.
function checkVerdict(block, ruling, name, length, steps) {
  const text = ruling.replace(/^[>\s]+/gm, "").replace(/\s+/g, " ");
  const [, saidName, gp, gi, saidLength] = text.match(/Injury: (.{1,80}?) \([^[]*\) \[(\d+)\+(\d+)\], (\d+) game/)
    || text.match(/The dice were rolled for (.{1,80}?) \([^[]*\) \[(\d+)\+(\d+)\]/) || [];
  const reworded = ruling.match(/^\W*Injury\b.{0,200}?(\d+)[\s-]*games?\b/im) || [];
  const said = /Injury: nobody is hurt/.test(text) ? 0 : saidLength ?? reworded[1];
  for (const [who, howLong] of [[block.player, block.length], [saidName ?? name, said ?? length]]) {
    if (who != name || howLong != length) throw new Mismatch(`The ruling says ${who}, ${games(howLong)}, but the dice give ${name}, ${games(length)}.`);
  }
  if (saidName && (gp != block.gp || gi != block.gi)) throw new Mismatch("The ruling and its dice block give different GP+GI.");
  steps.push(said === undefined ? "That is what the dice block says. See that the ruling's own words say the same." : "That is what the ruling says.");
}

function check(ruling, briefing) {
  const steps = [];
  try {
    const block = readBlock(ruling);
    checkKey(block, briefing, steps);
    const drawn = drawPlayer(block, steps), length = rollLength(block, drawn, steps);
    checkVerdict(block, ruling, drawn.name, length, steps);
    if (!packed(briefing)) steps.push("The briefing's hash is not checked yet. Paste it, to prove that the key was fixed before the game.");
    return {kind: packed(briefing) ? "sound" : "", headline: `Game ${block.game} checks out: ${drawn.name} (${drawn.team}), ${games(length)}.`, steps};
  } catch (error) {
    if (error instanceof Mismatch) return {kind: "mismatch", headline: `MISMATCH. ${error.message}`, steps};
    if (error instanceof Unreadable) return {kind: "", headline: error.message, steps: []};
    throw error;
  }
}

const byId = id => document.getElementById(id);

function show() {
  const element = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});
  const {kind, headline, steps} = check(byId("ruling").value, byId("briefing").value), list = element("ol", "");
  list.append(...steps.map(step => element("li", step)));
  byId("answer").className = kind;
  byId("answer").replaceChildren(element("h2", headline), list);
}

// A saved mail is usually quoted-printable, in which every "=" is "=3D".
const asText = text => !text.includes("key=3D") && !/quoted-printable/i.test(text) ? text : new TextDecoder().decode(
  Uint8Array.from(text.replace(/=\r?\n/g, "").replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))), c => c.charCodeAt(0)));

for (const box of document.querySelectorAll("textarea")) box.oninput = show;
for (const chooser of document.querySelectorAll("input")) chooser.onchange = async () => {
  if (chooser.files[0]) byId(chooser.dataset.into).value = asText(await chooser.files[0].slice(0, 1e6).text());
  show();
};
document.querySelector("button").onclick = () => { show(); byId("answer").scrollIntoView({block: "nearest"}); };
if (location.hash) byId("ruling").value = new URLSearchParams("ruling=" + location.hash.slice(1)).get("ruling");
if (byId("ruling").value) show();
