"""The input and the output classes of the cell network, shared with its training."""

import string

CROP_SIZE_PX = 48
CROP_SIZE_IN_LETTER_HEIGHTS = 2.4

ACCENTED = "ÄÖÜÅÑÉÆØÈÊËÁÀÂÃÍÎÏÓÔÕÚÙÛÇĄĆĘŁŃŚŹŻČŠŽĞİŞß"
# Letters that look the same in two alphabets are one class, so these are only the additional shapes.
CYRILLIC = "БГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯЄҐ"
GREEK = "ΔΘΛΞΣΨΩ"
UNDERLINED = ("M_", "N_", "W_", "Z_")
LETTERS = (*string.ascii_letters, "Qu", "QU", *UNDERLINED, *ACCENTED, *CYRILLIC, *GREEK)

MULTI_LETTER = "several letters"
ROTATED = "not upright"
FOREIGN = "another script"
OCCLUDED = "occluded"
NO_LETTER = "no letter"

CLASSES = (*LETTERS, MULTI_LETTER, ROTATED, FOREIGN, OCCLUDED, NO_LETTER)
CLASS_INDEX = {name: index for index, name in enumerate(CLASSES)}
