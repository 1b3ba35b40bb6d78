"""Every failure that a user can meet. Each message names the cause and the remedy."""


class WordswipeError(Exception):
    """The base of all errors that wordswipe raises on purpose."""


class UsageError(WordswipeError):
    """An option's value, or a mix of options, makes no sense."""


class SettingsError(UsageError):
    """The user's config.toml is invalid."""


class BoardError(WordswipeError):
    """A typed or JSON board is malformed, ambiguous or too large."""


class ProfileError(WordswipeError):
    """A game's profile is missing or invalid."""


class UnknownGameError(ProfileError, UsageError):
    """No game has the name given."""


class WordListError(WordswipeError):
    """A word list is missing, unreadable or too large."""


class PuzzleError(WordswipeError):
    """The words asked for don't fit in a puzzle."""


class PictureError(WordswipeError):
    """A file is not a picture that can be decoded."""


class NoBoardError(WordswipeError):
    """A picture shows no board that can be read."""


class StorageError(WordswipeError):
    """A file can't be read or written."""


class NewerFormatError(StorageError):
    """A file was written by a later release."""


class DamagedError(StorageError):
    """A file that wordswipe wrote can no longer be understood."""


class RecordingError(WordswipeError):
    """A recording or a folder of labelled screenshots can't be opened."""


class DeviceError(WordswipeError):
    """The phone can't be reached or used."""


class LinkError(DeviceError):
    """The link to the phone broke or timed out. Reconnecting may help."""


class RefusedError(LinkError):
    """The phone is there, but refused to open a service or a port."""


class CaptureError(DeviceError):
    """The phone gave no usable picture of its screen."""


class TouchError(DeviceError):
    """A touch method doesn't work on this phone."""


class NoReactionError(TouchError):
    """A board showed no reaction to any touch."""
