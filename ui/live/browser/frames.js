// Picks one frame of what Python computed.

const isObject = (node) => node?.constructor === Object;

// `node` with its frames picked, and its colours as the theme has them.
function pick(node, index, colours = {}) {
  if (Array.isArray(node) && isObject(node[0])) return node.map((item) => pick(item, index, colours));
  if (!isObject(node)) return node;
  if ("frames" in node) return node.frames[Math.min(index, node.frames.length - 1)];
  const picked = {};
  for (const [key, part] of Object.entries(node)) {
    const value = pick(part, index, colours);
    picked[key] = (key.endsWith("color") && typeof value === "string" && colours[value]) || value;
  }
  return picked;
}

// A trace's property has one value for all its points, or one for each.
const ofPoint = (values, point) => (Array.isArray(values) ? values[point] : values);
