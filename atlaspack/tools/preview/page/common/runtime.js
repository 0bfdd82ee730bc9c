// The page plays through the runtime that games use. document.py puts that file here, in a scope of its own.
export { Atlas, Sprite } from "../../../../runtime/atlaspack.js";
