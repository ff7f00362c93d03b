"""Click through the report in ./site, and check it against what the command line says of t.db.

Usage: python3 browse.py SCENARIO GAMEHALL
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

SITE = Path("site").resolve()
PHONE_WIDTH = 360
PATIENCE_MS = 60_000


def gamehall(*args: str) -> str:
    return subprocess.run([sys.argv[2], *args], check=True, capture_output=True, text=True).stdout


def listed(command: str) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(gamehall(command, "t.db", "--json"))
    return rows


def value(text: str) -> float:
    return float(text.replace("−", "-").replace(",", ""))


def check_page(page: Page) -> None:
    """What holds on every page: it fits a phone, and no one's text has become an element."""
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH, page.url
    expect(page.locator("main img")).to_have_count(0)


def open_replay(page: Page, name: str, against: str = "") -> str:
    """Go from the standings to an entrant to a replay, and give that match's story."""
    page.goto((SITE / "index.html").as_uri())
    names = [row["name"] for row in listed("standings")]
    expect(page.locator(".standings tbody th a")).to_have_text(names)
    expect(page.locator(".interval")).to_have_count(len(names))
    check_page(page)

    page.locator(".standings").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(name)
    own = [it for it in listed("matches") if name in (seat["name"] for seat in it["seats"])]
    expect(page.locator(".matches a.replay")).to_have_text([str(it["id"]) for it in own])
    check_page(page)

    page.locator(".matches tbody tr", has_text=against).locator("a.replay").first.click()
    match = next(it for it in own if any(against in seat["name"] for seat in it["seats"]))
    expect(page.locator("#player")).to_be_visible()
    expect(page.locator("#seats bdi")).to_have_text([seat["name"] for seat in match["seats"]])
    check_page(page)
    return gamehall("show", "t.db", str(match["id"]))


def walk(page: Page) -> list[str]:
    """Step from the start to the end, and give the text of every step."""
    steps = []
    for _ in range(int(page.locator("#scrubber").get_attribute("max") or 0) + 1):
        steps.append(page.locator("#player").inner_text())
        assert not re.search(r"undefined|NaN|\[object|null", steps[-1]), steps[-1]
        page.keyboard.press("ArrowRight")
    check_page(page)
    return steps


def rps(page: Page) -> None:
    story = open_replay(page, "cycle")
    rounds = re.findall(r"round \d+: \S+ (\w+), \S+ (\w+): .* \((\d+)-(\d+)\)", story)

    def shows(step: int) -> None:
        first, second, won, lost = rounds[step - 1]
        expect(page.locator("#position")).to_have_text(f"{step} / 100")
        expect(page.locator(".hand b")).to_have_text([first, second])
        expect(page.locator(".tally b")).to_have_text(f"{won} : {lost}")
        assert value(page.locator(".tally span span").inner_text()) == int(won) - int(lost)

    page.get_by_role("button", name="Next step").click()
    shows(1)
    for key, step in [("ArrowRight", 2), ("Shift+ArrowRight", 7), ("End", 100), ("ArrowLeft", 99)]:
        page.keyboard.press(key)
        shows(step)
    page.locator(".chart-area").click()
    shows(50)
    page.locator("#scrubber").fill("95")
    shows(95)
    page.wait_for_url(re.compile("#95$"))
    page.reload()
    shows(95)
    page.keyboard.press("Space")
    shows(100)

    page.goto(page.url.split("?")[0] + "?match=999")
    expect(page.locator("#problem")).to_contain_text("no such replay")


def matrix(page: Page) -> None:
    story = open_replay(page, "briber")
    steps = "\n".join(walk(page))
    offers = re.findall(r"(\d+) to play (\d)", story)
    assert offers and "quitter is out" in steps
    for amount, strategy in offers:
        assert f"{amount} for S{strategy}" in steps

    last = re.findall(r"gets (-?\d+): balance (-?\d+)", story)[-3:]
    balances = page.locator(".offers td b").all_inner_texts()
    assert list(map(value, balances)) == [int(balance) for _, balance in last]
    payoffs = page.locator(".played div > *").all_inner_texts()
    assert list(map(value, payoffs)) == [int(payoff) for payoff, _ in last]


def sdg(page: Page) -> None:
    story = open_replay(page, "r0")
    steps = "\n".join(walk(page))
    assert "is removed under rule 11" in steps and "Finishes" in steps
    closing = re.findall(r"accounts: (.*)", story)[-1].split(", ")
    accounts = page.locator(".panel").first.locator("table").first.locator("td b")
    for shown, told in zip(accounts.all_inner_texts(), closing, strict=True):
        assert abs(value(shown) - float(told.split()[1])) < 1e-3

    store = page.locator(".panel", has_text="The store").locator("tbody tr")
    assert store.count() > 0
    for row in store.all():
        label, _, price, even, _ = (it.strip() for it in row.locator("td").all_text_contents())
        number, kind = label.replace(",", "").split(" ", 1)
        asked = re.findall(f"{number}, type {kind}, at ([0-9.]+)", story)[0]
        limit = json.loads(gamehall("sdg", "price", kind, "--json"))["price"]
        assert abs(value(price) - float(asked)) < 1e-3 and abs(value(even) - limit) < 1e-3


def large(page: Page) -> None:
    page.goto((SITE / "index.html").as_uri())
    check_page(page)
    names = [row["name"] for row in listed("standings")]
    tables = [{seat["name"]: seat["score"] for seat in it["seats"]} for it in listed("matches")]

    def tells(row: int, column: int) -> None:
        own, other = names[row], names[column]
        scores = [table[own] for table in tables if own in table and other in table]
        won, tied, lost = sum(s > 0 for s in scores), scores.count(0), sum(s < 0 for s in scores)
        text = f"{own} against {other}: {won} above, {tied} level, {lost} below"
        expect(page.locator(".heat-picture figcaption")).to_have_text(text)

    picture = page.locator(".heat-picture svg")
    cell = picture.evaluate("svg => svg.clientWidth") / len(names)
    for row, column in [(0, 29), (29, 0), (20, 3)]:
        picture.click(position={"x": (column + 0.5) * cell, "y": (row + 0.5) * cell})
        tells(row, column)
    picture.press("ArrowUp")
    tells(19, 3)


def markup(page: Page) -> None:
    name = listed("standings")[-1]["name"]
    open_replay(page, name)
    expect(page.locator(".kicker")).to_have_text(name)
    expect(page.locator("#aftermath pre")).to_contain_text(["</script><img src=x>"] * 2)
    assert f"{name} leaves, and loses the unplayed 5 rounds" in walk(page)[-1]


def narration(page: Page) -> None:
    story = open_replay(page, "rock", against="cycle")
    assert re.findall("round 5: .*", story)[0] in walk(page)[-1]
    assert "undeclared_secret" in open_replay(page, "broken")
    end = walk(page)[-1]
    assert "broken is out, startup" in end and "undeclared_secret" not in page.content()


def main() -> None:
    scenarios = {it.__name__: it for it in (rps, matrix, sdg, large, markup, narration)}
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "needs chromium on the PATH"
    errors: list[str] = []
    requests: list[str] = []
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": 740}, offline=True)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: errors.append(line.text))
        page.on("request", lambda request: requests.append(request.url))
        try:
            scenarios[sys.argv[1]](page)
        finally:
            print(*errors, sep="\n")
    # One scenario asks for a replay that there is none of.
    assert not [error for error in errors if "ERR_FILE_NOT_FOUND" not in error]
    assert all(url.startswith(SITE.as_uri()) for url in requests), requests


if __name__ == "__main__":
    main()
