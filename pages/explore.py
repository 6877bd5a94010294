"""Everything about one word, a tab for each question."""

from rsp_ui.shell import widgets
from rsp_ui.shell.links import NOUN_VIEW, PAIR_VIEW, VERB_VIEW
from rsp_ui.shell.text import heading
from rsp_ui.views import atlas, contrast, personal, pinned, preferences, sketch

VIEWS = {
    VERB_VIEW: preferences.show,
    "Word sketch": sketch.show_verb,
    NOUN_VIEW: sketch.show_noun,
    PAIR_VIEW: contrast.show,
    "Senses": personal.show_senses,
    "Blend": personal.show_blend,
    "Map": atlas.show,
    "Side by side": pinned.show,
}

heading(
    "Explore a verb",
    "Which nouns does a verb like, even nouns it was never seen with? New here? *Learn* explains it"
    " in ten minutes.",
)
widgets.tabs(VIEWS, "view")
