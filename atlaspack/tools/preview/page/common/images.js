// The images of the pages. Each has several encodings: its own file first, and then any textures.

export const ORIGINAL = "Original"; // the label of a lossy page as it was before it was encoded

export function newPageImage({ page, encodings, original }) {
  const [{ file, fileSize, memory }] = encodings;
  const unencoded = { label: ORIGINAL, file, fileSize, memory, url: original, worst: [] };
  return { page, name: file, encodings: original ? [...encodings, unencoded] : encodings };
}

/** A companion is never lossy, so it lacks some of the page's labels, and then shows its own file. */
export function encodingOf({ encodings }, label) {
  return encodings.find((encoding) => encoding.label === label) ?? encodings[0];
}

/** A bitmap takes 4 bytes a pixel, so a texture only gets one when it is first shown. */
export async function decodeImages(pageImages, label) {
  const decode = async (encoding) => (encoding.bitmap = await (encoding.decoding ??= bitmapOf(encoding.url)));
  await Promise.all(
    pageImages.flatMap((image) => [image.encodings[0], encodingOf(image, label)]).map(decode),
  );
}

export function closeImages(pageImages) {
  for (const { bitmap } of pageImages.flatMap((image) => image.encodings)) bitmap?.close();
}

export function bitmapOf(url) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(createImageBitmap(image, { colorSpaceConversion: "none" }));
    image.onerror = () => reject(new Error("This browser cannot decode a page; try a lower --max-size."));
    image.src = url;
  });
}
