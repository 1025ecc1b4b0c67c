//! Where one text says in two neighbouring sentences what the other says in one, holds that one against both at once.

use super::Passage;
use super::links::Link;
use crate::text::Sentence;

/// Each of the two sentences must be linked with at least this logit.
const LIKELY: f32 = -1.0;

/// No token is shorter than a byte, so this many fit the backbone's window beside the longest sentence.
const MAX_BYTES: usize = 280;

fn join(first: &Sentence, second: &Sentence) -> Sentence {
    let (text, words) = (format!("{} {}", first.text, second.text), [&first.words[..], &second.words].concat());
    Sentence {
        text,
        span: first.span.start..second.span.end,
        words,
        heading: false,
        joined: true,
        supplied: 0..0,
        guessed: false,
    }
}

/// The joined sentences of each side, which are to follow its own, with a link added to `links` for each.
pub fn joins(texts: [&[Passage]; 2], links: &mut Vec<Link>) -> [Vec<Sentence>; 2] {
    let likely: std::collections::BTreeMap<_, _> =
        links.iter().filter(|link| link.logit > LIKELY).map(|link| (link.sentences, link.logit)).collect();
    [0, 1].map(|side| {
        let mut joined = Vec::new();
        for (&pair, &logit) in &likely {
            let mut sentences = pair;
            sentences[side] += 1;
            let Some(&next) = likely.get(&sentences) else { continue };
            let parts = [pair[side], sentences[side]].map(|index| &texts[side][index].sentence);
            let both = join(parts[0], parts[1]);
            // Joining may not change where words begin and end.
            if both.text.len() <= MAX_BYTES
                && !parts.iter().any(|part| part.heading)
                && crate::text::words(&both.text).len() == both.words.len()
            {
                sentences[side] = texts[side].len() + joined.len();
                links.push(Link { sentences, logit: logit.max(next) });
                joined.push(both);
            }
        }
        joined
    })
}
