// Reads one file. It answers with the text, or with an object whose `message` says why there is none.

import start, { checkSize, read } from "./readers.js";

await start();

self.onmessage = async (/** @type {MessageEvent<File>} */ { data: file }) => {
  try {
    checkSize(file.size);
    postMessage(read(file.name, new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    const isRefusal = error instanceof Error && error.name === "Error";
    postMessage({ message: isRefusal ? error.message : "This file could not be read. It may be damaged." });
  }
};
