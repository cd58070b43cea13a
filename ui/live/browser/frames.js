// Picks one frame of what Python computed.

const isObject = (node) => node?.constructor === Object;
const moves = (node) => isObject(node) && ("frames" in node || Object.values(node).some(moves));

// `node` with its frames picked and its colours as the theme has them, optionally only some parts.
function pick(node, index, colours = {}, keep = () => true) {
  if (Array.isArray(node) && isObject(node[0])) return node.map((item) => pick(item, index, colours));
  if (!isObject(node)) return node;
  if ("frames" in node) return node.frames[Math.min(index, node.frames.length - 1)];
  const picked = {};
  for (const [key, part] of Object.entries(node).filter(([, part]) => keep(part))) {
    const value = pick(part, index, colours, keep);
    picked[key] = (key.endsWith("color") && typeof value === "string" && colours[value]) || value;
  }
  return picked;
}
