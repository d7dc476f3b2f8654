"""Made-up evenings on paper, and the ways in which people type them."""

from collections import Counter
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.slip import boxes, cards, press_keys

HABITS = ("in one run", "enter", "tab", "in full", "device in full", "taps")


class PaperGame(NamedTuple):
    scores: tuple  # in hundreds, by column, with None for whoever sat out
    yakitori: int | None


def paper_game(chance, people):
    """Ties, busts, zeros, round scores and scores of under three digits all turn up."""
    while True:
        spread = chance.choice([80, 130, 130, 220])
        scores = [round(chance.gauss(250, spread)) for _seat in range(3)]
        kind = chance.random()
        if kind < 0.04:
            scores[1] = scores[0]
        elif kind < 0.12:
            scores[2] = round(scores[2], -2)
        scores.append(1000 - sum(scores))
        if min(scores) > -240:
            break
    chance.shuffle(scores)
    seated = sorted(chance.sample(range(people), 4))
    by_column = dict(zip(seated, scores, strict=True))
    yakitori = chance.choice(seated) if chance.random() < 0.1 else None
    return PaperGame(tuple(map(by_column.get, range(people))), yakitori)


def carefully(score):
    return "" if score is None else f"{100 * score:,}"


def spelt(score, habit):
    if score is None:
        return ""
    if "in full" in habit:
        return str(100 * score)
    return str(score) if score < 1000 else carefully(score)


def keys_by_column(texts, habit):
    """What a typist presses for each box, with their eyes on the paper."""
    if habit == "tab":
        return [text + "⇥" for text in texts[:-1]] + [texts[-1] + "⇥\n"]
    moves_on = [habit == "in one run" and len(text.lstrip("-")) >= 3 for text in texts[:-1]]
    return [text + "\n" * (not moves) for text, moves in zip(texts, [*moves_on, 0], strict=True)]


class Typist:
    def __init__(self, page, habit, chance):
        self.page, self.habit, self.chance = page, habit, chance
        self.counts = Counter()

    def type_game(self, game, interruption=None):
        """`interruption` comes in the middle of the row, and the typist then taps the next box."""
        page, texts = self.page, [spelt(score, self.habit) for score in game.scores]
        if len(texts) == 4 and self.habit in ("in one run", "taps") and self.chance.random() < 0.5:
            texts[-1] = ""
        if game.yakitori is not None:
            self.tick(game.yakitori)
            page.locator("#points0").click()
        stop = self.chance.randrange(1, len(texts)) if interruption else None
        for column, keys in enumerate(keys_by_column(texts, self.habit)):
            if column == stop:
                interruption()
                page.locator(f"#points{column}").click()
            if self.habit == "taps":
                self.tap_in(column, texts[column])
            else:
                press_keys(page, keys)
        if self.habit == "taps":
            self.save()

    def tick(self, column):
        self.page.locator("#more").evaluate("more => more.open ||= more.contains(events)")
        self.page.locator(f"#yakitori{column}").check()

    def tap_in(self, column, text):
        if text:
            self.page.locator(f"#points{column}").tap()
            if text.startswith("-"):
                self.page.locator(f"[data-sign]:has(+ #points{column})").tap()
            press_keys(self.page, text.lstrip("-"))

    def save(self):
        """Answers whatever keeps the game in the form."""
        self.page.locator("#save").click()
        if any(boxes(self.page)):
            self.counts["asked in the form"] += 1
            self.answer()

    def answer(self):
        questions = "#verdict :is([id^=confirm-], [id^=tieshared]):not(:checked)"
        # With no question, its last Enter was taken for a habit, and the game stood in plain sight.
        answered = self.page.locator(f"{questions}, #verdict .good")
        expect(answered.first).to_be_attached(timeout=30_000)
        for box in self.page.locator(questions).evaluate_all("all => all.map(box => box.id)"):
            self.page.locator(f"#{box}").check()
        self.page.locator("#save").click()
        expect(self.page.locator("#points0")).to_have_value("")

    def open_question(self):
        cards(self.page, "refused").first.get_by_role("button", name="Open").click()

    def shows(self, game):
        """Whether the form holds this game, in any usual spelling."""
        typed, is_short = boxes(self.page), len(game.scores) == 4
        ticked = [self.page.locator(f"#yakitori{at}").is_checked() for at in range(len(typed))]
        return ticked == [at == game.yakitori for at in range(len(typed))] and all(
            text in (spelt(score, self.habit), carefully(score))
            or (is_short and at == 3 and not text)
            for at, (text, score) in enumerate(zip(typed, game.scores, strict=True))
        )

    def type_carefully(self, game):
        for column, score in enumerate(game.scores):
            self.page.locator(f"#points{column}").fill(carefully(score))
        if game.yakitori is not None:
            self.tick(game.yakitori)
        self.save()
