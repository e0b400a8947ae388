"""Why a key is not let in, or a change to the club is not made."""

from core.errors import N_, Nn_, ReasonCode


class ClubProblem(ReasonCode):
    """For the host."""

    UNUSABLE = N_("cannot use {path}: {cause}.")
    NO_SUCH_MEMBER = N_("no member is called {name}. 'stonehall hall members' lists them.")
    NO_SUCH_INVITATION = N_("there is no open invitation for {name}.")
    NO_ACCOUNT = N_("{name} has not been here since the upgrade, and so has no account for keys.")
    NO_BROWSER = N_("{name} has no browser here.")
    NO_SUCH_KEY = N_("{name} has no key {key}. Theirs are: {keys}.")
    NOT_BANNED = N_("{name} is not banned.")
    CANNOT_BACK_UP = N_("no backup was made. {path}: {cause}.")


class ClubRefusal(ReasonCode):
    """For a guest."""

    BAD_CODE = N_(
        "This invitation does not work. It has been used or withdrawn, has expired, or is mistyped."
    )
    TOO_MANY_WRONG_CODES = N_("Too many wrong codes have come from your address. Try again later.")
    NEEDS_INVITATION = N_("This hall is for its members. Ask the host for an invitation.")
    TOO_MANY_NEW_NAMES = N_("Too many new guests have come from your address. Try again later.")
    NOT_LISTED = N_("This key is not on the host's list.")
    TAKEN_OFF_THE_LIST = N_("The host has taken your key off the list.")
    BANNED = N_("The host has banned you from this hall.")
    KEY_REMOVED = N_("This key has been removed from its account.")
    BROWSER_REMOVED = N_("This browser has been removed from its account.")
    KEY_HAS_AN_ACCOUNT = N_(
        "This key or browser has another account here. Use the code with a new one."
    )
    KEY_IN_USE = N_("You are connected with that key. Remove it from another one.")
    TOO_MANY_KEYS = Nn_(
        "An account has at most {count} key or browser. Remove it first.",
        "An account has at most {count} keys and browsers. Remove one first.",
    )
    OUT_OF_ORDER = N_("The club's records cannot be used just now. Please tell the host.")
