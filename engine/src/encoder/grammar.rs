//! Parts of speech and dependency relations, after Universal Dependencies.

use serde::{Deserialize, Serialize};

macro_rules! labels {
    ($(#[$doc:meta])* $kind:ident { $($name:ident = $($label:literal)|+,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
        pub enum $kind {
            $($name,)+
            Other,
        }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$name,)+ Self::Other];
            pub const COUNT: usize = Self::ALL.len();

            /// From a treebank's label.
            pub fn from_label(label: &str) -> Self {
                match label {
                    $($($label)|+ => Self::$name,)+
                    _ => Self::Other,
                }
            }
        }
    };
}

labels! {
    /// A part of speech. Verbs that carry tense, or give an order, have tags of their own.
    Tag {
        Noun = "NOUN",
        Name = "PROPN",
        Pronoun = "PRON",
        Number = "NUM",
        Adjective = "ADJ",
        Adverb = "ADV",
        Verb = "VERB",
        FiniteVerb = "VERB:Fin",
        Imperative = "VERB:Imp",
        Auxiliary = "AUX",
        FiniteAuxiliary = "AUX:Fin" | "AUX:Imp",
        Determiner = "DET",
        Preposition = "ADP",
        Coordinator = "CCONJ",
        Subordinator = "SCONJ",
        Particle = "PART",
    }
}

labels! {
    /// What a word is to its head.
    Relation {
        Root = "root",
        Subject = "nsubj" | "nsubj:pass" | "nsubj:outer" | "csubj" | "csubj:pass" | "csubj:outer",
        Expletive = "expl",
        Object = "obj" | "iobj",
        Oblique = "obl",
        Agent = "obl:agent",
        Bare = "obl:unmarked" | "nmod:unmarked",
        Clause = "ccomp",
        OpenClause = "xcomp",
        AdverbialClause = "advcl" | "advcl:relcl",
        RelativeClause = "acl:relcl",
        NounClause = "acl",
        Adverb = "advmod",
        Adjective = "amod",
        NounModifier = "nmod",
        Possessor = "nmod:poss",
        Title = "nmod:desc",
        Apposition = "appos",
        Count = "nummod",
        Compound = "compound",
        Flat = "flat" | "goeswith",
        Fixed = "fixed" | "compound:prt",
        Determiner = "det" | "det:predet",
        Case = "case",
        Marker = "mark",
        Auxiliary = "aux" | "aux:pass",
        Copula = "cop",
        Conjunct = "conj",
        Coordinator = "cc" | "cc:preconj",
        Aside = "parataxis",
    }
}

impl Tag {
    /// Whether such a word says something by itself.
    pub fn is_content(self) -> bool {
        use Tag::*;
        matches!(self, Noun | Name | Number | Adjective | Adverb | Verb | FiniteVerb | Imperative | Other)
    }

    pub fn is_finite(self) -> bool {
        matches!(self, Self::FiniteVerb | Self::FiniteAuxiliary)
    }
}

/// A word's place in its sentence's tree.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Node {
    pub tag: Tag,
    /// The word that this one depends on. The root has none.
    pub head: Option<usize>,
    pub relation: Relation,
    /// The parser's log-probability for `head`.
    pub certainty: f32,
}
