"""What each person owes for a day: fees by the game or the day, or a share of the room bill."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from club.ledger.evenings import evening_on
from club.ledger.games import SettledGame, SettledSeat, games_between
from club.ledger.models import Evening, Payment, Revision
from club.members.models import Member
from club.members.roster import in_reading_order, members_by_id


class PersonFee(NamedTuple):
    member: Member
    games: int
    free_games: int
    amount: int
    is_day_rate: bool
    payments: list[Payment]  # oldest first

    @property
    def received(self) -> int:
        return sum(payment.amount for payment in self.payments)

    @property
    def balance(self) -> int:
        return self.amount - self.received

    @property
    def unpaid(self) -> int:
        return max(self.balance, 0)

    @property
    def overpaid(self) -> int:
        """What is to be given back, as when a game that was paid for is voided."""
        return max(-self.balance, 0)


class Subtotal(NamedTuple):
    key: int | None  # such as a table's number
    games: int
    amount: int


class DayFees(NamedTuple):
    people: list[PersonFee]  # in the order of their names. Some may have paid for no game
    # Each with its fees. A day rate goes with its first game, and a room bill with none.
    games: list[tuple[Revision, int]]
    bill: int | None

    @property
    def total(self) -> int:
        return sum(person.amount for person in self.people)

    @property
    def received(self) -> int:
        return sum(person.received for person in self.people)

    @property
    def unpaid(self) -> int:
        return sum(person.unpaid for person in self.people)

    @property
    def overpaid(self) -> int:
        return sum(person.overpaid for person in self.people)

    @property
    def unsettled(self) -> list[PersonFee]:
        return [person for person in self.people if person.balance]

    @property
    def has_payments(self) -> bool:
        return any(person.payments for person in self.people)

    @property
    def surplus(self) -> int:
        """What rounding up collects beyond the bill. It is negative if nobody pays."""
        return self.total - self.bill if self.bill else 0

    @property
    def tables(self) -> list[Subtotal]:
        return self.subtotals(lambda game: game.table)

    def of(self, member: Member) -> PersonFee | None:
        return next((person for person in self.people if person.member == member), None)

    def subtotals(self, key_of: Callable[[Revision], int | None]) -> list[Subtotal]:
        """A day rate that was paid before a first game has no table or hour yet."""
        ahead = [Subtotal(None, 0, x.amount) for x in self.people if x.amount and not x.games]
        return added_up([*(Subtotal(key_of(game), 1, fee) for game, fee in self.games), *ahead])


def added_up(parts: Iterable[Subtotal]) -> list[Subtotal]:
    """One for each key, in order. None comes last."""
    games: Counter[int | None] = Counter()
    amounts: Counter[int | None] = Counter()
    for part in parts:
        games[part.key] += part.games
        amounts[part.key] += part.amount
    keys = sorted(games, key=lambda key: (key is None, key))
    return [Subtotal(key, games[key], amounts[key]) for key in keys]


def fees_on(day: date) -> DayFees:
    payments = list(Payment.objects.standing().filter(day=day))
    return fees_of_day(games_between(day, day), evening_on(day), payments)


def fees_of_day(
    games: Sequence[SettledGame], evening: Evening | None, payments: Sequence[Payment]
) -> DayFees:
    """All are one day's. A room bill takes the place of the games' fees."""
    seats = [seat for game in games for seat in game.seats]
    played = Counter(seat.member for seat in seats)
    paid: dict[Member, list[Payment]] = {member: [] for member in played}
    for payment in payments:
        paid.setdefault(payment.member.current, []).append(payment)
    members = in_reading_order(paid)
    bill = evening.bill if evening else None
    by_game: Counter[int] = Counter()
    owed: Counter[Member] = Counter()
    if evening and bill:
        owed.update(_shares(evening, bill, {m: played[m] for m in members if m in played}))
        free, on_day_rate = Counter(s.member for s in seats if s.member not in owed), set()
    else:
        for game, seat, fee in _charged(games):
            by_game[game.game_id] += fee
            owed[seat.member] += fee
        free = Counter(seat.member for seat in seats if not (seat.fee or seat.day_rate))
        on_day_rate = {seat.member for seat in seats if seat.day_rate}
    people = [PersonFee(m, played[m], free[m], owed[m], m in on_day_rate, paid[m]) for m in members]
    charged = [(game.revision, by_game[game.revision.game_id]) for game in games]
    return DayFees(people, charged, bill)


def _charged(games: Sequence[SettledGame]) -> Iterator[tuple[Revision, SettledSeat, int]]:
    """Each seat's fee. A day rate is due with the first game that was recorded at it."""
    on_day_rate = set()
    for game in sorted(games, key=lambda game: game.revision.game_id):
        for seat in game.seats:
            yield game.revision, seat, seat.fee
            if seat.day_rate is not None and seat.member not in on_day_rate:
                on_day_rate.add(seat.member)
                yield game.revision, seat, seat.day_rate


def _shares(evening: Evening, bill: int, games: Mapping[Member, int]) -> dict[Member, int]:
    exempt = set(members_by_id(evening.exempt).values())
    weights = {m: games[m] if evening.is_by_games else 1 for m in games if m not in exempt}
    return divide_bill(bill, weights, evening.round_up_to)


def divide_bill(bill: int, weights: Mapping[Member, int], step: int) -> dict[Member, int]:
    """Returns shares in proportion to the weights, each rounded up to `step`.

    With a step of 1 they add up to the bill: the largest remainders get the odd units.
    """
    whole = sum(weights.values())
    if step > 1:
        return {who: -(-bill * weight // (whole * step)) * step for who, weight in weights.items()}
    shares = {who: bill * weight // whole for who, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda who: -(bill * weights[who] % whole))
    for who in by_remainder[: bill - sum(shares.values())]:
        shares[who] += 1
    return shares
