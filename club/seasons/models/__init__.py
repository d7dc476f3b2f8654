from club.seasons.models.competitions import (
    MAX_COUNTRY,
    MAX_SEASON_NAME,
    MAX_TEAM_NAME,
    Competition,
    Cut,
    Entrant,
    FinalTable,
    Membership,
    Substitution,
    Team,
    by_total,
)
from club.seasons.models.naming import RoundNames, round_names
from club.seasons.models.rounds import METHODS, Round, TableAssignment, new_seed

__all__ = [
    "MAX_COUNTRY",
    "MAX_SEASON_NAME",
    "MAX_TEAM_NAME",
    "METHODS",
    "Competition",
    "Cut",
    "Entrant",
    "FinalTable",
    "Membership",
    "Round",
    "RoundNames",
    "Substitution",
    "TableAssignment",
    "Team",
    "by_total",
    "new_seed",
    "round_names",
]
