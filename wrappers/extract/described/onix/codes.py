"""The parts of EDItEUR's code lists that the schema has a use for."""


def _by_code(codes: dict[str, str]) -> dict[str, str]:
    return {code: meaning for meaning, listed in codes.items() for code in listed.split()}


# List 1: deletions and test records.
NOT_A_LISTING = ("05", "88", "89")

# List 17. Any other role is a contributor's.
ROLES = _by_code(
    {
        "author": "A01 A02 A09 A14 A38",
        "editor": "B01 B11 B12 B13 B15 B16 B19 B20 B21 B24 B26 B29 C01 C02",
        "translator": "B06 B08 B10",
        "illustrator": "A07 A08 A12 A13 A35",
        "narrator": "E03 E07",
    }
)

# Lists 7 and 150. A single letter stands for the rest of its family.
FORMS = _by_code(
    {
        "hardback": "BB BG",
        "paperback": "BC",
        "ebook": "E DG DH",
        "audiobook": "A",
        "loose-leaf": "BD",
        "spiral bound": "BE",
        "pamphlet": "BF",
        "board book": "BH",
        "map": "C",
        "disc or other media": "D",
        "film": "F",
        "licence": "L",
        "microform": "M",
        "calendar": "PC",
        "cards": "PD",
        "sheet music": "PI",
        "printed item": "P",
        "set": "S W",
        "video": "V",
        "trade material": "X",
        "merchandise": "Z",
    }
)

# List 65, and the letters of its forerunner, list 54.
AVAILABILITY = _by_code(
    {
        "Cancelled": "01 AB",
        "Postponed": "09 PP",
        "Forthcoming": "10 12 NP",
        "Awaiting stock": "11 NY",
        "Available": "20 44 AD IP WR",
        "In stock": "21",
        "To order": "22 TO",
        "Print on demand": "23 MD",
        "Temporarily unavailable": "30 32 33 34 RP RU TP TU UR",
        "Out of stock": "31 OI",
        "Not available": "40 41 42 43 45 47 48 50 52 EX OF OR RM",
        "Withdrawn": "46 49 WS",
        "Out of print": "51 OP",
    }
)

# List 64.
PUBLISHING_STATUS = _by_code(
    {
        "Cancelled": "01",
        "Forthcoming": "02",
        "Postponed": "03",
        "Available": "04 13 18",
        "Out of stock": "06",
        "Out of print": "07",
        "Not available": "05 08 10",
        "Temporarily unavailable": "16",
        "Withdrawn": "11 12 15 17",
    }
)

# List 58: what a reader pays, as against a shop. A price may also leave its type unsaid.
RETAIL_PRICES = ("01", "02", "03", "04", "33", "34", "41", "42", "21", "22", "23", "24", "")

# List 59: prices for anybody, as against members, libraries or schools.
CONSUMER_PRICES = ("", "00", "05")

# List 55: how many leading digits are a year, month or day. Weeks, quarters and seasons leave only the year.
DATE_DIGITS = {"": 8, "00": 8, "06": 8, "13": 8, "14": 8, "01": 6, "07": 6, "12": None}
DATE_DIGITS |= dict.fromkeys(("20", "21", "25", "32"), 0)  # in the Hijri calendar, whose years are not ours
