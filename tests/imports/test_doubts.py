"""Sheets in which every cell fits, and that would come in wrong if taken at their word."""

import io
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from club.imports.choices import Choices, Correction
from club.imports.files import read_file
from club.imports.remembering import memory_of
from club.imports.sheet import Use
from tests.imports.made_up import as_csv, as_xlsx, games, pairs, read
from tests.imports.test_accounting import asked, cells, results, sheet

NAMES = "青柳,鵜飼,江波戸,小鳥遊"
FIGURES = ["46,-38,-16,8", "42,-10,-45,13", "-52,14,46,-8"]
GAMES = [f"2026/10/24,{each}" for each in FIGURES]
WANTED = [dict(zip(NAMES.split(","), map(int, x.split(",")), strict=True)) for x in FIGURES]
EVENINGS = ["120,-71,-69,20", "-95,-31,88,38", "-13,142,-40,-89"]


def days(source):
    assert (source.questions, source.problems) == ([], [])
    return [each.day for each in source.games]


def turned(*lines):
    return sheet(*map(",".join, zip(*cells(*lines), strict=True)))


@pytest.mark.parametrize("heading", ["備考", ""])
@pytest.mark.parametrize(
    "note", ["トビ賞", "10月分ハンデ", "サシウマ", "無効", "ノーカン", "void", "練習", "重複"]
)
def test_a_remark_that_may_disown_its_row_is_asked_about(heading, note):
    data = sheet(f"日付,{NAMES},{heading}", *GAMES, f"2026/10/24,30,-10,-15,-5,{note}")
    assert asked(read(data)) == ["5:5"]
    assert results(read(data, "5:5 ignore")) == WANTED


@pytest.mark.parametrize("label", ["Downloaded:", "受領", "第2版"])
def test_two_dates_above_one_table_are_asked_about(label):
    table = NAMES, *FIGURES
    data = sheet("2026/10/24 例会", f"{label} 2026/11/02", *table)
    assert asked(read(data)) == ["A1"]
    assert days(read(data, "A2 ignore")) == [date(2026, 10, 24)] * 3
    assert days(read(data, "A1 ignore")) == [date(2026, 11, 2)] * 3
    assert days(read(sheet("10月24日 例会", "2026/10/24", *table))) == [date(2026, 10, 24)] * 3


def test_a_prize_that_is_noted_beside_a_numbered_game_is_only_a_remark():
    lines = (f"2026/10/24,{at},{each},青柳にトビ賞" for at, each in enumerate(FIGURES, 1))
    assert results(read(sheet(f"日付,回,{NAMES},備考", *lines))) == WANTED


@pytest.mark.parametrize("label", ["おまけ", "10/24 精算", "0"])
def test_an_unknown_label_among_rounds_is_asked_about(label):
    rounds = (f"{at}回戦,{each}" for at, each in enumerate(FIGURES, 1))
    lines = [f"2026/10/24,{NAMES}", *rounds, f"{label},30,-10,-15,-5"]
    assert (asked(read(sheet(*lines))), asked(read(turned(*lines)))) == (["5:5"], ["E:E"])


@pytest.mark.parametrize("usual", ["{}", "対局", "Game {}"])
@pytest.mark.parametrize("label", ["9月の結果", "繰", "Before round 1", "罰ゲーム", "決勝"])
def test_a_label_unlike_the_others_of_its_column_is_asked_about(usual, label):
    lines = (f"2026/10/24,{usual.format(at)},{each}" for at, each in enumerate(FIGURES, 1))
    source = read(sheet(f"日付,,{NAMES}", f"2026/10/24,{label},80,-30,-45,-5", *lines))
    assert asked(source) == ([] if label == "決勝" else ["2:2"])


def test_one_full_width_game_number_parts_no_game():
    lines = (
        f"2026/10/24,{n},{x},{y}" for n, (x, y) in zip("１111", WANTED[0].items(), strict=True)
    )
    more = (f"2026/10/24,2,{name},{result}" for name, result in WANTED[1].items())
    assert results(read(sheet("日付,回,名前,pt", *lines, *more))) == WANTED[:2]


def test_a_ranking_is_not_taken_for_a_finishing_order():
    ranking = (f"{at}位,{name}" for at, name in enumerate(NAMES.split(","), 1))
    assert read(sheet("順位,名前", *ranking)).games == []


def test_a_correction_in_a_chat_is_asked_about():
    lines = ["2026/10/24", "a+46 b-38 c-16 d+8", "b+42 a-10 c-45 d+13", "訂正 b+43 a-11 c-45 d+13"]
    assert asked(read(sheet(*lines))) == ["4:4", "3:3"]  # The correction, and what it corrects.


@pytest.mark.parametrize("tab", ["記入例", "チップ"])
def test_a_sheet_of_examples_or_chips_is_asked_about(tab):
    example = cells("日付,A,B,C,D", "2026/1/1,50,10,-20,-40", "2026/1/1,10,50,-20,-40")
    data = as_xlsx(記録=cells(f"日付,{NAMES}", *GAMES), **{tab: example})
    assert asked(read(data)) == [f"{tab}!B1:E3"]
    assert results(read(data, f"{tab}!B1:E3 ignore")) == WANTED


@pytest.mark.parametrize(
    ("write", "figures", "count", "area"),
    [
        (sheet, EVENINGS, "", "B1:E4"),
        (sheet, FIGURES, "4", "B1:E4"),
        (turned, FIGURES, "", "A2:D5"),
    ],
)
def test_evenings_totals_are_not_taken_for_games(write, figures, count, area):
    lines = (f"2026/10/{day},{each},{count}" for day, each in enumerate(figures, 13))
    data = write(f"日付,{NAMES},{count and '半荘数'}", *lines)
    assert asked(read(data)) == [area]
    assert len(results(read(data, f"{area} games"))) == 3


def test_one_game_a_day_needs_no_question():
    lines = (f"2026/10/{day},{each}" for day, each in enumerate(FIGURES, 13))
    assert results(read(sheet(f"日付,{NAMES}", *lines))) == WANTED


def test_calling_a_table_games_leaves_its_subtotals_totals():
    data = sheet(f"日付,{NAMES}", *GAMES[:2], "小計,88,-48,-61,21", GAMES[2])
    assert results(read(data, "B1:E5 games")) == WANTED


def test_a_few_running_totals_are_known_by_their_title():
    sums = (f"2026/10/24,{each}" for each in (FIGURES[0], "88,-48,-61,21", "36,-34,-15,13"))
    data = sheet("累計ポイント", f"日付,{NAMES}", *sums)
    assert asked(read(data)) == ["values"]
    assert results(read(data, values="running")) == WANTED


@pytest.mark.parametrize(
    ("headings", "figures"),
    [
        ("点,馬", ["21,20", "3,10", "-6,-10", "-18,-20"]),
        ("Points,Placement", ["21,20", "3,10", "-6,-10", "-18,-20"]),
        ("素点,順位ボーナス", ["1,40", "3,10", "-6,-10", "-18,-20"]),
        ("素点,着順pt", ["1,40", "3,10", "-6,-10", "-18,-20"]),
        ("素点,順位点,計", ["11,30,41", "3,10,13", "-6,-10,-16", "-18,-20,-38"]),
        ("素点,ウマ,オカ", ["1,20,20", "3,10,0", "-6,-10,0", "-18,-20,0"]),
    ],
)
def test_uma_is_added_whatever_it_is_called(headings, figures):
    names = NAMES.split(",")
    orders = [names[at:] + names[:at] for at in range(3)]
    lines = (
        f"2026/10/24,{game},{name},{each}"
        for game, order in enumerate(orders, 1)
        for name, each in zip(order, figures, strict=True)
    )
    source = read(sheet(f"日付,回,名前,{headings}", *lines))
    assert results(source) == [dict(zip(x, (41, 13, -16, -38), strict=True)) for x in orders]


def test_hands_are_known_by_their_cells_under_any_heading():
    lines = ["E1,26000,24000,25000,25000", "S4,42300,28100,18600,11000"] * 2
    source = read(sheet(f"Date,Hand,{NAMES}", *(f"2026/10/24,{each}" for each in lines)))
    assert [each.game.points for each in source.games] == [(42300, 28100, 18600, 11000)] * 2


def test_december_and_january_are_not_taken_for_june_and_october():
    data = sheet("2025年", f"日付,{NAMES}", f"12/6,{FIGURES[0]}", f"1/10,{FIGURES[1]}", GAMES[2])
    assert days(read(data))[:2] == [date(2025, 12, 6), date(2026, 1, 10)]


def test_a_title_with_two_years_holds_its_dates():
    def newest_first(top):
        lines = (f"{x},{y}" for x, y in zip((top, "12月20日", "11月7日"), FIGURES, strict=True))
        return read(sheet("2025-26 season", f"日付,{NAMES}", *lines))

    assert days(newest_first("1月10日")) == [
        date(2025, 11, 7),
        date(2025, 12, 20),
        date(2026, 1, 10),
    ]
    assert asked(newest_first("5月9日")) == ["year"]


def block(*caption):
    return [*caption, f",{NAMES}", f"1,{FIGURES[0]}", f"2,{FIGURES[1]}"]


def test_a_block_that_lacks_its_date_is_asked_about():
    data = sheet(*block("2026/10/3"), *block(""), *block("2026/11/7"))
    assert asked(read(data)) == ["7:7"]
    assert days(read(data, "7:7 games")) == [date(2026, 10, 3)] * 4 + [date(2026, 11, 7)] * 2


def test_dates_below_their_blocks_are_not_given_to_the_next():
    data = sheet(*block(), "2026/10/3", *block(), "2026/10/17", *block(), "2026/11/7")
    assert asked(read(data, day=date(2026, 10, 3))) == ["A12"]


def test_each_evening_may_have_its_members_down_the_side():
    lines = [f"{at},{each}" for at, each in enumerate(FIGURES, 1)]
    blocks = (turned(f"2026/10/{day},{NAMES}", *lines) for day in (10, 12, 14))
    assert [each.day for each in days(read(b"\n\n".join(blocks)))] == sorted([10, 12, 14] * 3)


def test_a_tab_may_name_its_day_in_english():
    tabs = {"Oct 3": cells(*block("2026年")), "Nov 7": cells(f",{NAMES}", f"1,{FIGURES[2]}")}
    assert days(read(as_xlsx(**tabs))) == [date(2026, 10, 3)] * 2 + [date(2026, 11, 7)]


@pytest.mark.parametrize("signs", ["プラス,マイナス", "Won,Lost"])
def test_a_pads_two_columns_may_be_headed_in_words(signs):
    lines = ["2026/10/24,46,,,38,,16,8,", "2026/10/24,42,,,10,,45,13,"]
    data = sheet(f"日付,{NAMES.replace(',', ',,')},", f",{signs}" * 4, *lines)
    assert results(read(data)) == WANTED[:2]


def test_places_may_be_written_with_their_word():
    source = read(
        sheet(f"日付,{NAMES}", "2026/10/24,2位,1位,4位,3位", "2026/10/24,1着,3着,2着,4着")
    )
    assert [each.game.places for each in source.games] == [(2, 1, 4, 3), (1, 3, 2, 4)]


@pytest.mark.parametrize("stamp", ["[24/10/2026, 20:1{}:00] ", "10/24/2026, 8:1{} PM - "])
def test_a_chat_may_put_the_year_last(stamp):
    games = ["Ann +46 Bo -38 Cy -16 Di +8", "Bo +42 Ann -10 Cy -45 Di +13"]
    source = read(sheet(*(f"{stamp.format(at)}Cy: {each}" for at, each in enumerate(games))))
    assert days(source) == [date(2026, 10, 24)] * 2
    assert [sorted(each.names) for each in source.games] == [["Ann", "Bo", "Cy", "Di"]] * 2


def test_four_kanji_among_english_headings_are_read_as_shift_jis():
    lines = ["2026/10/24,林,46,森,-38,東,-16,南,8", "2026/10/24,東,42,南,-10,林,-45,森,13"] * 4
    data = "\n".join(["Date" + ",Player,Score" * 4, *lines]).encode("cp932")
    assert read(data).games[0].names == ["林", "森", "東", "南"]


def test_a_months_handicap_is_left_out_unasked():
    assert results(read(sheet(f"日付,{NAMES}", *GAMES, "10月分ハンデ,30,-10,-15,-5"))) == WANTED


def test_a_crossed_out_game_is_asked_about():
    book = load_workbook(io.BytesIO(as_xlsx(記録=cells(f"日付,{NAMES}", *GAMES))))
    for cell in book.active[4]:
        cell.font = Font(strike=True)
    book.active["B2"].font = Font(strike=False, bold=True)
    book.save(file := io.BytesIO())
    assert asked(read(file.getvalue())) == ["記録!4:4"]
    assert results(read(file.getvalue(), "記録!4:4 ignore")) == WANTED[:2]
    assert results(read(file.getvalue(), "記録!4:4 games")) == WANTED


def test_a_sheet_of_much_smaller_figures_is_asked_about():
    chips = cells(f"日付,{NAMES}", "2026/10/24,3,-1,-4,2", "2026/10/24,1,-2,-1,2")
    assert asked(read(as_xlsx(記録=cells(f"日付,{NAMES}", *GAMES), 枚数=chips))) == ["枚数!B1:E3"]


def with_event(heading, *marks):
    lines = (
        f"2026/10/24,{game},{name},{result},{mark}"
        for game, each in enumerate(WANTED[:2], 1)
        for (name, result), mark in zip(each.items(), marks, strict=True)
    )
    return sheet(f"日付,回,名前,pt,{heading}", *lines)


@pytest.mark.parametrize("no", ["0回", "0.0", "特になし"])
def test_no_event_may_be_written_out(no):
    source = read(with_event("焼き鳥", no, "1回", no, no))
    assert (source.questions, list(source.games[0].game.yakitori)) == ([], ["S"])


@pytest.mark.parametrize("marks", [("回避", "●", "回避", "回避"), (10, -30, 10, 10)])
def test_a_mark_that_may_not_mean_yes_is_asked_about(marks):
    data = with_event("焼き鳥", *marks)
    assert asked(read(data)) == ["E:E"]
    assert results(read(data, "E:E ignore")) == results(read(data, "E:E yakitori")) == WANTED[:2]


def test_who_dealt_in_has_no_yakuman():
    (yakuman,) = read(with_event("役満", "国士", "放銃", "", "")).games[0].game.yakuman
    assert (yakuman.winner, yakuman.discarder) == ("E", "S")


@pytest.mark.parametrize("last", ["オーラス", "終了"])
def test_a_games_last_hand_may_have_a_name(last):
    lines = ["東1,26000,24000,25000,25000", "南2,30000,20000,28000,22000"]
    lines = [*lines, f"{last},42300,28100,18600,11000"] * 2
    source = read(sheet(f"日付,局,{NAMES}", *(f"2026/10/24,{each}" for each in lines)))
    assert [each.game.points for each in source.games] == [(42300, 28100, 18600, 11000)] * 2


@pytest.mark.parametrize("first", ["開始" + ",25000" * 4, "途中経過,26000,24000,28000,22000"])
def test_points_before_a_games_end_are_asked_about(first):
    lines = [first, "終了,42300,28100,18600,11000"] * 2
    source = read(sheet(f"日付,,{NAMES}", *(f"2026/10/24,{each}" for each in lines)))
    assert asked(source) == ["2:2", "4:4"]


def test_an_evening_whose_date_was_forgotten_in_its_column_is_asked_about():
    dates = ["2026/10/3", "", "", "", "2026/11/7", ""]
    lines = (f"{day},{at % 2 + 1},{FIGURES[at % 3]}" for at, day in enumerate(dates))
    assert asked(read(sheet(f"日付,回,{NAMES}", *lines))) == ["4:4"]


def test_dates_in_the_middle_of_their_evenings_are_asked_about():
    dates = ["", "2026/10/3", "", "", "2026/11/7", ""]
    data = sheet(f"日付,{NAMES}", *map(",".join, zip(dates, FIGURES * 2, strict=True)))
    assert asked(read(data, day=date(2026, 10, 3))) == ["4:4"]


def test_dates_below_their_blocks_may_stand_under_the_games_numbers():
    lines = [f"回,{NAMES}", *block()[1:]]
    data = sheet(*lines, "2026/10/3", *lines, "2026/10/17", *lines, "2026/11/7")
    assert asked(read(data, day=date(2026, 10, 3))) == ["A12"]


@pytest.mark.parametrize(
    "stamp", ["記入日,2026/10/5", "入力日: 2026/10/5", "10/1 - 12/31", "# Exported: 2026-10-05"]
)
def test_the_day_of_writing_and_a_period_date_no_game(stamp):
    assert days(read(sheet(*block("2026/10/3", stamp)))) == [date(2026, 10, 3)] * 2


def test_a_caption_with_two_days_is_asked_about():
    (question,) = read(sheet(*block("2026/10/3"), *block("10月10日の振替 10月17日"))).questions
    assert "10月10日の振替" in question.sentence


def test_dates_among_the_notes_are_asked_about():
    lines = (f"{x},{y}" for x, y in zip(FIGURES, ("2026/10/3", "", "2026/11/7"), strict=True))
    data, day = sheet(f"{NAMES},備考", *lines), date(2026, 10, 3)
    assert asked(read(data, day=day)) == ["E:E"]
    assert days(read(data, "E:E date")) == [day, day, date(2026, 11, 7)]
    assert days(read(data, "E:E note", day=day)) == [day] * 3


def test_yesterdays_results_in_a_chat_are_asked_about():
    lines = ["2026/10/24", "昨日の結果です", "a+46 b-38 c-16 d+8", "b+42 a-10 c-45 d+13"]
    assert asked(read(sheet(*lines))) == ["3:3"]


@pytest.mark.parametrize(
    ("title", "day"), [("雀友会(2015年発足)", "10月3日"), ("2025年 王者は青柳", "10月3日(土)")]
)
def test_a_titles_year_may_not_be_that_of_its_games(title, day):
    data = sheet(title, f"日付,{NAMES}", *(f"{day},{each}" for each in FIGURES))
    assert asked(read(data)) == ["year"]
    assert days(read(data, year=2026)) == [date(2026, 10, 3)] * 3


def test_october_after_january_keeps_the_titles_year():
    lines = (f"{x},{y}" for x, y in zip(("1/17", "1/17", "10/3"), FIGURES, strict=True))
    assert days(read(sheet("2026年", f"日付,{NAMES}", *lines)))[-1] == date(2026, 10, 3)


def test_running_totals_below_the_games_or_on_a_sheet_need_no_question():
    games = [f"日付,{NAMES}", *GAMES]
    sums = [games[0], GAMES[0], "2026/10/24,88,-48,-61,21", "2026/10/24,36,-34,-15,13"]
    for data in (sheet(*games, "", "累計推移", *sums), as_xlsx(a=cells(*games), b=cells(*sums))):
        source = read(data)
        assert results(source) == WANTED
        assert all(each.agrees for each in source.checks)


@pytest.mark.parametrize("hours", ["13:00-17:00", "13:00〜17:00"])
def test_a_meetings_hours_are_no_offset(hours):
    assert days(read(sheet(*block(f"2026/10/3 {hours}")))) == [date(2026, 10, 3)] * 2


@pytest.mark.parametrize("marks", ["○○×", "110", ("", "", "○"), ("yes", "no", "yes")])
def test_ticks_under_an_unknown_heading_are_asked_about(marks):
    data = sheet(f"日付,{NAMES},対象", *map(",".join, zip(GAMES, marks, strict=True)))
    assert "F:F" in asked(read(data))
    assert results(read(data, "F:F ignore")) == WANTED


@pytest.mark.parametrize(
    ("heading", "cell"), [("役満", "青柳→鵜飼"), ("焼き鳥", "青柳以外"), ("チョンボ", "青柳×2")]
)
def test_an_event_is_not_given_to_everyone_whom_its_cell_names(heading, cell):
    source = read(sheet(f"日付,{NAMES},{heading}", *GAMES[:2], f"{GAMES[2]},{cell}"))
    assert (len(source.games), [each.where.line for each in source.problems]) == (2, [3])


def test_four_members_may_each_have_a_score_from_the_return_points_and_uma():
    lines = ["2026/10/24,6,40,-18,-20,-6,-10,-2,10", "2026/10/24,2,40,0,-10,-25,-20,3,10"]
    data = sheet(f"日付,{NAMES.replace(',', ',,')},", ",素点,ウマ" * 4, *lines)
    assert results(read(data)) == WANTED[:2]


@pytest.mark.parametrize(
    ("labels", "known_by"),
    [("半荘 半荘 半荘", "cells"), ("1回戦 2回戦 3回戦", "cells"), ("半荘 半荘 おまけ", "row")],
)
def test_leaving_out_one_game_is_not_remembered_of_all_with_its_label(labels, known_by):
    lines = map(",".join, zip(labels.split(), FIGURES, strict=True))
    file = read_file(sheet(f"2026/10/24,{NAMES}", *lines))
    (key,) = memory_of(file, Choices(corrections=[Correction.parse("4:4", "ignore")]))["said"]
    assert key.split()[0] == known_by


def typed(figures):
    return " ".join(f"{x} {y}" for x, y in zip(NAMES.split(","), figures.split(","), strict=True))


def test_a_game_that_was_sent_twice_is_asked_about():
    data = sheet(f"日付,{NAMES}", *GAMES, GAMES[0])
    assert asked(read(data)) == ["2:2"]
    assert results(read(data, "2:2 ignore")) == [*WANTED[1:], WANTED[0]]
    assert results(read(data, "2:2 games")) == [*WANTED, WANTED[0]]


def test_a_game_that_was_sent_again_mended_is_asked_about():
    assert asked(read(sheet("2026/10/24", *map(typed, ["45,-37,-16,8", *FIGURES])))) == ["2:2"]


def test_points_for_places_may_recur():
    lines = ["2026/10/24,30,10,-10,-30", "2026/10/24,10,30,-10,-30"] * 2
    assert len(results(read(sheet(f"日付,{NAMES}", *lines)))) == 4


@pytest.mark.parametrize("figures", ["3,-1,-4,2", "1800,-1700,-750,650"])
def test_chips_and_yen_with_no_label_are_asked_about(figures):
    assert asked(read(sheet(f"日付,{NAMES}", *GAMES, f",{figures}"))) == ["5:5"]
    assert asked(read(sheet("2026/10/24", *map(typed, [*FIGURES, figures])))) == ["5:5"]


def test_a_carry_over_with_no_label_is_asked_about():
    assert asked(read(sheet(f"日付,{NAMES}", "2026/9/30,120,-45,30,-105", *GAMES))) == ["2:2"]


@pytest.mark.parametrize("example", ["40000,30000,20000,10000", "25000,25000,25000,25000"])
def test_an_example_with_no_label_is_asked_about(example):
    lines = (f"2026/10/24,{x}" for x in (example, "42300,28100,18600,11000"))
    assert asked(read(sheet(f"日付,{NAMES}", *lines))) == ["2:2"]


def test_round_points_far_down_are_a_game():
    rows = [*pairs(games(20)), ["2026/12/1", "a", 40000, "b", 30000, "c", 20000, "d", 10000]]
    assert len(days(read(as_csv(rows)))) == 21


def test_points_from_the_start_in_hundreds_are_not_taken_for_results():
    data = sheet(f"日付,{NAMES}", "2026/10/24,173,31,-64,-140", "2026/10/24,-120,155,12,-47")
    assert asked(read(data)) == ["values"]
    assert read(data, values="points").games[0].game.points == (42300, 28100, 18600, 11000)


def test_evenings_totals_in_a_chat_are_asked_about():
    lines = (f"2026/10/{day} {typed(each)}" for day, each in enumerate(EVENINGS, 13))
    assert [each.may_be_totals for each in read(sheet(*lines)).questions] == [True]


def test_an_evenings_total_after_a_carry_over_is_no_game():
    lines = ["前節まで,10,20,-5,-25", *(f"{at}回戦,{x}" for at, x in enumerate(FIGURES, 1))]
    assert results(read(turned(f"2026/10/24,{NAMES}", *lines, "今節,36,-34,-15,13"))) == WANTED


@pytest.mark.parametrize("caption", ["翌日", "1031", "10.31", "忘年会", "前回までの通算", "3回戦"])
def test_a_caption_between_games_is_asked_about(caption):
    data = sheet("2026/10/24", *map(typed, FIGURES[:2]), caption, typed(FIGURES[2]))
    assert asked(read(data)) == ([] if caption == "3回戦" else ["5:5"])


@pytest.mark.parametrize(
    ("message", "area"), [("土曜の結果", "3:3"), ("10月17日の結果です。", "3:3"), ("11/7は?", "C2")]
)
def test_a_day_in_a_chats_message_is_asked_about(message, area):
    games = (f"12:1{at}\t青柳\t{typed(each)}" for at, each in enumerate(FIGURES))
    assert asked(read(sheet("2026/10/24", f"12:00\t青柳\t{message}", *games))) == [area]


@pytest.mark.parametrize("form", ["💀{} {}", "@{} → {}", "・{}…{}", "{}👑 {}"])
def test_signs_around_a_typed_name_are_no_part_of_it(form):
    lines = [form.format(*each) for each in WANTED[0].items()]
    assert results(read(sheet("2026/10/24", *lines))) == WANTED[:1]


def test_a_chats_sender_may_say_i_and_label_the_total():
    lines = [*map(typed, FIGURES), "今日の合計 " + typed("36,-34,-15,13")]
    sent = (f"12:1{at}\t鵜飼\t{each.replace('鵜飼', '俺')}" for at, each in enumerate(lines))
    assert results(read(sheet("2026/10/24", *sent))) == WANTED


def test_a_mistyped_year_is_asked_about():
    days_written = ["2026/10/3", "2026/10/3", "2025/10/17", "2026/10/24"]
    lines = map(",".join, zip(days_written, [*FIGURES, "60,5,-20,-45"], strict=True))
    assert asked(read(sheet(f"日付,{NAMES}", *lines))) == ["4:4"]


@pytest.mark.parametrize("day", ["8.10.24", "08/10/24", "08年10月24日"])
def test_a_small_year_may_be_one_of_reiwa(day):
    lines = [f"日付,{NAMES}", *(f"{day},{each}" for each in FIGURES)]
    assert asked(read(sheet(*lines))) == ["year"]
    assert days(read(sheet("令和8年", *lines))) == [date(2026, 10, 24)] * 3
    assert days(read(sheet(*lines), year=2008)) == [date(2008, 10, 24)] * 3


def test_a_captions_year_may_stand_apart_from_its_day():
    data = sheet(*block("2024年 熱海(5/14)"), *block("2025年 箱根(5/13)"))
    assert days(read(data))[::2] == [date(2024, 5, 14), date(2025, 5, 13)]


@pytest.mark.parametrize("title", [2026, "2026"])
def test_a_title_may_be_only_a_year(title):
    rows = cells(f"日付,{NAMES}", *(f"10月24日,{each}" for each in FIGURES))
    assert days(read(as_xlsx(記録=[[title], *rows]))) == [date(2026, 10, 24)] * 3


def test_a_weekday_that_does_not_fit_is_named():
    (question,) = read(sheet("2025年", *block("10月3日(土)"))).questions
    assert question.sentence.startswith("In 2025, “10月3日(土)” is another day of the week.")


def test_two_rows_of_names_are_asked_about():
    data = sheet(f"日付,{NAMES}", ",一郎,花子,健,誠", *GAMES)
    assert asked(read(data)) == ["2:2"]
    assert results(read(data, "2:2 ignore")) == WANTED
    assert list(results(read(data, "2:2 name"))[0]) == ["一郎", "花子", "健", "誠"]


@pytest.mark.parametrize(
    ("header", "names"),
    [("卓,東,南,西", "卓,東,南,西"), (",".join(f"pt [{x}]" for x in NAMES.split(",")), NAMES)],
)
def test_members_may_look_like_headings(header, names):
    assert list(results(read(sheet(f"日付,{header}", *GAMES)))[0]) == names.split(",")


def test_a_name_and_its_points_may_share_a_cell():
    rows = cells("日付,1位,2位,3位,4位", "2026/10/24,青柳 42300,鵜飼 28100,林 18600,森 11000")
    (game,) = read(as_xlsx(記録=rows)).games
    assert (game.names[0], game.game.points) == ("青柳", (42300, 28100, 18600, 11000))


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_blanks_that_may_be_errors_are_asked_about(kind):
    """The files' second date, and all the figures of their third game, are errors."""
    data = Path(__file__).with_name(f"errors.{kind}").read_bytes()
    assert asked(read(data)) == ["記録!B1:E5"]
    assert asked(read(data, "記録!3:3 ignore")) == asked(read(data, "記録!4:4 ignore")) != []
    assert results(read(data, "記録!B1:E5 games")) == WANTED


def line_a_player(between):
    columns = zip(NAMES.split(","), *cells(*FIGURES), strict=True)
    lines = (name + between + " ".join(f"{int(x):+}" for x in own) for name, *own in columns)
    return sheet("2026/10/24", *lines)


def test_a_players_first_figure_is_never_part_of_their_name():
    assert results(read(line_a_player("："))) == WANTED
    run_together = read(line_a_player(""))
    assert run_together.games == []
    assert "stands where a name should" in run_together.problems[0].cause


@pytest.mark.parametrize("particles", ["がががが", "がはもは"])
def test_particles_are_no_part_of_typed_names(particles):
    lines = (
        "、".join(f"{x}{p}{y:+}" for (x, y), p in zip(game.items(), particles, strict=True))
        for game in WANTED
    )
    sentences = (f"{at}回戦は{line}でした。" for at, line in enumerate(lines, 1))
    assert results(read(sheet("2026/10/24", *sentences))) == WANTED


def test_one_name_may_end_like_a_particle():
    lines = (typed(each).replace("鵜飼", "こが") for each in FIGURES)
    assert "こが" in read(sheet("2026/10/24", *lines)).games[0].names


@pytest.mark.parametrize("words", ["みなさんの成績は ", "今月はいまのところ\n", "so far "])
def test_standings_in_a_chat_are_asked_about(words):
    data = sheet("2026/10/24", *map(typed, FIGURES), words + typed("76,-54,-60,38"))
    (area,) = asked(read(data))
    assert results(read(data, f"{area} ignore")) == WANTED


@pytest.mark.parametrize(
    ("column", "notes", "areas"),
    [("代理", "西村,大野", ["G:G"]), ("その他", "西村,西村", ["G:G"]), ("林", "遅刻,遅刻", [])],
)
def test_a_column_that_several_people_share_is_asked_about(column, notes, areas):
    shared = (",,".join(each.rsplit(",", 1)) for each in GAMES[1:])
    lines = map(",".join, zip(shared, notes.split(","), strict=True))
    data = sheet(f"日付,{NAMES},{column},備考", GAMES[0], *lines)
    assert asked(read(data)) == areas
    assert len(results(read(data, "G:G ignore"))) == 3


@pytest.mark.parametrize(("title", "heading"), [("", "節"), ("1日の合計", "No")])
def test_a_line_a_day_under_words_for_several_games_is_asked_about(title, heading):
    lines = (f"{at},2026/10/1{at},{each}" for at, each in enumerate(FIGURES, 1))
    source = read(sheet(title, f"{heading},日付,{NAMES}", *lines))
    assert [each.may_be_totals for each in source.questions] == [True]


@pytest.mark.parametrize(("title", "figures"), [("", EVENINGS[0]), ("本日5半荘です", FIGURES[0])])
def test_a_single_evenings_total_is_asked_about(title, figures):
    source = read(sheet("2026/10/24", title, typed(figures)))
    assert [each.may_be_totals for each in source.questions] == [True]


def test_places_may_be_marks():
    source = read(sheet(f"日付,{NAMES}", "2026/10/24,○,◎,×,△", "2026/10/24,◎,△,〇,×"))
    assert [each.game.places for each in source.games] == [(2, 1, 4, 3), (1, 3, 2, 4)]


def test_brackets_after_results_are_passed_over_only_if_they_hold_the_places():
    lines = ["+46(1),-38(4),-16(3),+8(2)", "42（1位）,-10（3位）,-45（4位）,13（2位）"]
    lines.append("-52(1),14(2),46(3),-8(4)")
    source = read(sheet(f"日付,{NAMES}", *(f"2026/10/24,{each}" for each in lines)))
    assert [each.game.stated_results for each in source.games] == [
        tuple(each.values()) for each in WANTED[:2]
    ]
    assert [each.where.line for each in source.problems] == [3]


@pytest.mark.parametrize(
    "header",
    [
        ["名前,1回戦卓,1回戦pt,2回戦卓,2回戦pt,合計"],
        ["氏名,1回戦,,2回戦,,合計", ",卓,得点,卓,得点,"],
    ],
)
@pytest.mark.parametrize("slip", [0, 10])
def test_a_tournament_may_have_a_table_for_each_round(header, slip):
    people = [*NAMES.split(","), "森", "林", "原", "堀"]
    tables = [people[:4], people[4:], people[::2], people[1::2]]
    figures = cells(*FIGURES, "60,5,-20,-45")
    wanted = [dict(zip(x, map(int, y), strict=True)) for x, y in zip(tables, figures, strict=True)]
    lines = []
    for name in people:
        own = [("AB"[at % 2], game[name]) for at, game in enumerate(wanted) if name in game]
        total = sum(result for _table, result in own) + slip * (name == "森")
        lines.append(",".join(map(str, [name, *own[0], *own[1], total])))
    source = read(sheet("2026/10/24", *header, *lines))
    assert results(source) == wanted
    assert [each.who for each in source.checks if not each.agrees] == ["森"] * bool(slip)
    assert len(source.checks) == 8
    assert source.sheets[0].uses[len(header) + 1][0] == Use.NAME


@pytest.mark.parametrize("cell", ["kaz@example.com", "https://example.com/test"])
def test_words_in_an_address_disown_no_game(cell):
    assert results(read(sheet(f"日付,{NAMES},備考", *(f"{x},{cell}" for x in GAMES)))) == WANTED


def test_a_row_that_is_headed_as_the_names_is_them():
    data = sheet("所属,営業,経理,開発,人事", f"氏名,{NAMES}", *GAMES)
    assert results(read(data)) == WANTED


def test_a_numbered_list_of_members_holds_no_games():
    members = [
        ["No", "氏名", "学年"],
        *([at + 1, x, at % 4 + 1] for at, x in enumerate("甲乙丙丁戊己庚辛")),
    ]
    assert results(read(as_xlsx(記録=cells(f"日付,{NAMES}", *GAMES), 名簿=members))) == WANTED


def test_a_tables_fee_begins_no_round():
    lines = (f"2026/10/24,{x},A,{y},0" for game in WANTED for x, y in game.items())
    assert results(read(sheet("日付,名前,卓,pt,卓代", *lines))) == WANTED
