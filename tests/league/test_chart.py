from hypothesis import given
from hypothesis import strategies as st

from club.league.chart import ChartSeries, line_chart


def test_the_line_runs_between_round_gridlines():
    chart = line_chart([ChartSeries([0, 15, -5])], 1, str)
    assert [gridline.label for gridline in chart.gridlines] == ["-5", "0", "5", "10", "15"]
    assert chart.lines[0].points == "0.00,75.00 50.00,0.00 100.00,100.00"


@given(st.lists(st.integers(-(10**10), 10**10), min_size=2))
def test_any_line_stays_in_its_box_with_few_gridlines(values):
    chart = line_chart([ChartSeries(values)], 1000, str)
    assert all(0 <= float(point.split(",")[1]) <= 100 for point in chart.lines[0].points.split())
    assert 2 <= len(chart.gridlines) <= 6
