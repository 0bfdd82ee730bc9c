// peer_node.mjs PACKAGES PEER SOURCE OUT: a packer from npm, with the benchmark's settings.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [packages, peer, source, out] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(packages, "node_modules", peer, path)));
const files = readdirSync(source, { recursive: true })
  .filter((path) => path.endsWith(".png"))
  .sort()
  .map((path) => ({ path, contents: readFileSync(join(source, path)) }));
const settings = { textureName: "atlas", width: 4096, height: 4096, allowRotation: false, allowTrim: true };

let outputs;
if (peer === "free-tex-packer-core") {
  const { packAsync } = (await load("index.js")).default;
  // Its padding goes around each frame, so 1 leaves 2 px between two.
  outputs = await packAsync(files, { ...settings, padding: 1, detectIdentical: true });
} else {
  const { packTextures } = await load("dist/texture-packer/packer/packTextures.js");
  const { textures, jsons } = await packTextures({ ...settings, padding: 2, texturesToPack: files });
  outputs = [...textures, ...jsons.map(({ name, json }) => ({ name, buffer: JSON.stringify(json) }))];
}
for (const { name, buffer } of outputs) writeFileSync(join(out, name), buffer);
