import pytest

from wrappers.schema.prices import parse_price


def shown(*arguments):
    price = parse_price(*arguments)
    return price and f"{price.amount} {price.currency}"


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("2 formats from $39.99", "39.99 USD"),
        ("79折 458元", "458 CNY"),
        ("3,740円", "3740 JPY"),
        ("定価3,740円（本体3,400円＋税10%）", "3740 JPY"),
        ("¥3,740", "3740 JPY"),
        ("￥59.00", "59.00 CNY"),
        ("18,000원", "18000 KRW"),
        ("12,99 €", "12.99 EUR"),
        ("1.234,50 EUR", "1234.50 EUR"),
        ("1 299,00 zł", "1299.00 PLN"),
        ("R$ 59,90", "59.90 BRL"),
        ("$24.99 CAD", "24.99 CAD"),
        ("$16.99 CAN$22.99", "16.99 USD"),
        ("Rs. 1,25,000", "125000 INR"),
        ("Was £20.00, save £5.00, now £15.00", "15.00 GBP"),
        ("¥79.00¥63.20", "79.00 CNY"),
        ("79.00 63.20", "79.00 None"),
        ("29.989999", "29.99 None"),
        ("$.99", "0.99 USD"),
        ("Free", "0 None"),
        ("免费", "0 None"),
    ],
)
def test_amount_and_currency(text, price):
    assert shown(text) == price


@pytest.mark.parametrize(
    "text", ["", "Sold out", "Free shipping", "20% off", "2 formats", "79.0063.20", "-1", "9" * 13]
)
def test_refused(text):
    assert parse_price(text) is None


@pytest.mark.parametrize(
    ("text", "site_currency", "price"),
    [
        ("20", "GBP", "20 GBP"),
        ("$20", "AUD", "20 AUD"),
        ("$20", "GBP", "20 USD"),
        ("US$20", "AUD", "20 USD"),
        ("¥200", "JPY", "200 JPY"),
        ("¥1280", "CNY", "1280 CNY"),
        ("458元", "TWD", "458 TWD"),
        ("249 kr", "NOK", "249 NOK"),
    ],
)
def test_the_site_settles_only_what_the_text_leaves_open(text, site_currency, price):
    assert shown(text, site_currency) == price
