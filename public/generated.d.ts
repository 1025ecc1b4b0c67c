// Constants that are written above the first line of a script.

/** In the service worker. Paths are relative to the site. */
declare const RELEASE: {
  id: string;
  folder: string;
  /** Each file to store, with its subresource-integrity hash. */
  files: Record<string, string>;
  weights: string[];
};

/** In `worker/src/bootstrap.js`: the address of the script to run. */
declare const SCRIPT: string;
