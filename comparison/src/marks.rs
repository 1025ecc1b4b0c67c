//! Cuts a source into flat pieces to draw, since passages may overlap and elements may not.

use std::ops::Range;

use crate::Span;

/// What words are to the comparison. Where passages overlap, the later role wins.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    Plain,
    Alone,
    Shared,
    Disputed,
}

impl Role {
    /// The name in style sheets.
    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Alone => "alone",
            Self::Shared => "shared",
            Self::Disputed => "disputed",
        }
    }
}

/// A byte range whose words all have one role.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub range: Range<usize>,
    pub role: Role,
}

/// Pieces that cover `whole` in order, with a cut wherever a passage starts or ends.
///
/// A passage gives its role to its marked words, or to all of itself if it has no marks.
pub fn cut(whole: Range<usize>, passages: &[(&Span, Role)]) -> Vec<Piece> {
    let mut painted = Vec::new();
    for &(span, role) in passages {
        painted.push((span.start..span.end, if span.marks.is_empty() { role } else { Role::Plain }));
        painted.extend(span.marks.iter().map(|mark| (mark.clone(), role)));
    }
    let edges = painted.iter().flat_map(|(range, _)| [range.start, range.end]).filter(|edge| whole.contains(edge));
    let mut edges: Vec<_> = edges.chain([whole.start, whole.end]).collect();
    edges.sort_unstable();
    edges.dedup();

    let mut pieces: Vec<_> =
        edges.windows(2).map(|pair| Piece { range: pair[0]..pair[1], role: Role::Plain }).collect();
    for (range, role) in painted {
        let inside = covering(&pieces, &range);
        pieces[inside].iter_mut().for_each(|piece| piece.role = piece.role.max(role));
    }
    pieces
}

/// The pieces of one passage, as ranges of its own text.
pub fn within(span: &Span, role: Role) -> Vec<Piece> {
    let pieces = cut(span.start..span.end, &[(span, role)]).into_iter();
    pieces
        .map(|Piece { range, role }| Piece { range: range.start - span.start..range.end - span.start, role })
        .collect()
}

/// The indices of the pieces that hold any of `bytes`.
pub fn covering(pieces: &[Piece], bytes: &Range<usize>) -> Range<usize> {
    let first = pieces.partition_point(|piece| piece.range.end <= bytes.start);
    first..pieces.partition_point(|piece| piece.range.start < bytes.end).max(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(range: Range<usize>, marks: Vec<Range<usize>>) -> Span {
        Span { start: range.start, end: range.end, text: String::new(), marks }
    }

    #[test]
    fn a_quote_marks_only_its_marked_words() {
        let pieces = within(&span(10..20, vec![12..14, 17..20]), Role::Shared);
        let found: Vec<_> = pieces.into_iter().map(|piece| (piece.range, piece.role)).collect();
        assert_eq!(found, [(0..2, Role::Plain), (2..4, Role::Shared), (4..7, Role::Plain), (7..10, Role::Shared)]);
    }

    #[test]
    fn every_byte_is_drawn_once_in_the_strongest_role_that_claims_it() {
        let mut seed = 7_u64;
        let mut below = |bound: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (seed >> 33) as usize % bound
        };
        for _ in 0..500 {
            let length = 1 + below(60);
            let mut passages = Vec::new();
            for _ in 0..below(6) {
                let start = below(length);
                let end = start + 1 + below(length - start);
                let marks = (0..below(3)).map(|_| start + below(end - start)..end).collect();
                passages.push((span(start..end, marks), [Role::Alone, Role::Shared, Role::Disputed][below(3)]));
            }
            let claims = |span: &Span, at| match span.marks.as_slice() {
                [] => (span.start..span.end).contains(&at),
                marks => marks.iter().any(|mark| mark.contains(&at)),
            };
            let strongest = |at| passages.iter().filter(|(span, _)| claims(span, at)).map(|&(_, role)| role).max();
            let expected: Vec<_> = (0..length).map(|at| (at, strongest(at).unwrap_or(Role::Plain))).collect();

            let borrowed: Vec<_> = passages.iter().map(|(span, role)| (span, *role)).collect();
            let pieces = cut(0..length, &borrowed);
            let drawn: Vec<_> =
                pieces.iter().flat_map(|piece| piece.range.clone().map(|at| (at, piece.role))).collect();
            assert_eq!(drawn, expected);
            for (span, _) in &passages {
                let lit = &pieces[covering(&pieces, &(span.start..span.end))];
                assert_eq!((lit[0].range.start, lit[lit.len() - 1].range.end), (span.start, span.end));
            }
        }
    }
}
