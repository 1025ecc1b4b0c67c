// The first example's summary as plain HTML: on a slow line, it is read while the page's code arrives.

import type { Example } from "./examples.ts";

function text(content: string): string {
  return content.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function preview({ a, b, comparison }: Example): string {
  return `<section class="summary">
        <div class="section-head">
          <h2>${text(a.name)} and ${text(b.name)} both say</h2>
          <p>Example with fictional texts, computed when this site was built.</p>
        </div>
        <p class="summary-text">${text(comparison.summary)}</p>
      </section>`;
}
