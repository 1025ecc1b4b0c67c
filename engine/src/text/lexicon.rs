//! Closed classes of English words. Each function takes a word in lower case.

macro_rules! class {
    ($(#[$doc:meta])* $name:ident: $($word:literal)+) => {
        $(#[$doc])*
        pub fn $name(word: &str) -> bool {
            matches!(word, $($word)|+)
        }
    };
}

class! {
    /// Common in English, and rare in other languages.
    is_plainly_english: "the" "and" "of" "to" "that" "with" "for" "this" "are" "were" "has" "have" "had" "from" "it"
    "by" "at" "not" "she" "they" "you" "his" "its" "be" "been" "said" "after" "would" "which" "their" "our" "my"
}

class! {
    /// A line that ends in one of these goes on.
    is_leading: "the" "a" "an" "and" "or" "but" "of" "to" "in" "on" "at" "by" "for" "with" "from" "that" "is" "was"
}

class! {
    /// Makes a claim less than certain.
    is_hedge: "may" "might" "could" "would" "should" "allegedly" "alleged" "reportedly" "apparently" "possibly"
    "possible" "probably" "probable" "perhaps" "maybe" "likely" "suspected" "suspect" "believed" "believe" "believes"
    "thought" "think" "appears" "appeared" "appear" "seems" "seemed" "seem" "expected" "expects" "plans" "planned"
    "considering" "suggests" "suggest" "suggested" "claimed" "claims" "accused" "rumoured" "rumored" "potentially"
    "hopes" "intends" "proposed" "supposedly" "presumably"
}

class! {
    /// The plainest hedges.
    is_doubt: "may" "might" "could" "allegedly" "reportedly" "apparently" "possibly" "probably" "perhaps" "maybe"
    "supposedly" "presumably" "likely" "believed" "thought" "suspected" "alleged" "rumoured" "rumored"
}

class! {
    /// Before a verb, says that the thing did not happen.
    is_cancelling: "almost" "nearly" "pretended" "pretends" "failed" "fails" "refused" "refuses" "declined" "denied"
    "denies" "forgot" "neglected" "unable"
}

class! {
    /// Covers only a part, or gives a bound.
    is_partial: "some" "several" "few" "many" "most" "sometimes" "often" "usually" "occasionally" "partly" "partially"
    "certain" "least" "nearly" "almost" "roughly" "approximately" "mostly"
}

class! {
    /// Before a number, makes it inexact.
    is_approximate: "about" "around" "roughly" "some" "nearly" "almost" "approximately" "estimated" "least" "than"
}

class! {
    /// Covers everything.
    is_universal: "all" "every" "each" "always" "everyone" "everybody" "everything" "entire" "whole" "entirely"
    "completely" "both" "only" "unanimously"
}

class! {
    /// Opens a condition or an exception.
    is_condition: "if" "unless" "provided" "except" "until" "whether" "once" "when" "whenever"
}

class! {
    /// Gives a claim to a speaker.
    is_attribution: "said" "says" "say" "told" "according" "reported" "reports" "stated" "wrote" "argued" "insisted"
    "warned" "added" "testified" "announced"
}

class! {
    /// Leans on an earlier sentence.
    is_connective: "but" "and" "so" "also" "however" "yet" "still" "then" "meanwhile" "instead" "too" "either" "or"
    "therefore" "though" "nevertheless" "otherwise" "because" "although" "while"
}

class! {
    /// Points at something that was named earlier.
    is_demonstrative: "this" "that" "these" "those" "such"
}

class! {
    /// An abbreviation that stands before a name or a number, without its stop.
    is_title: "mr" "mrs" "ms" "dr" "prof" "rev" "gov" "sen" "rep" "gen" "col" "lt" "sgt" "capt" "adm" "apt" "fig" "vs"
}

/// A word without its `'s`, `'ll` or the like.
pub fn base(word: &str) -> &str {
    word.split('\'').next().unwrap_or(word)
}

pub fn is_negation(word: &str) -> bool {
    word.ends_with("n't")
        || matches!(
            word,
            "not" | "no" | "never" | "none" | "nobody" | "nothing" | "neither" | "nor" | "without" | "cannot"
        )
}

pub fn is_first_person(word: &str) -> bool {
    matches!(base(word), "i" | "me" | "my" | "mine" | "myself" | "we" | "our" | "ours" | "ourselves")
}

/// What a third-person pronoun can stand for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Pronoun {
    Male,
    Female,
    Thing,
    Plural,
}

pub fn pronoun(word: &str) -> Option<Pronoun> {
    match base(word) {
        "he" | "him" | "his" => Some(Pronoun::Male),
        "she" | "her" => Some(Pronoun::Female),
        "it" | "its" => Some(Pronoun::Thing),
        "they" | "them" | "their" => Some(Pronoun::Plural),
        _ => None,
    }
}
