import gc
import weakref

from django.template.loader import render_to_string


def test_what_a_page_showed_is_freed_without_the_garbage_collector(rf):
    shown = weakref.ref(rankings := {"many"})
    gc.disable()
    try:
        render_to_string("ledger/table_name.html", {"rankings": rankings}, rf.get("/"))
        del rankings
        assert shown() is None
    finally:
        gc.enable()
