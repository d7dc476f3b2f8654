"""The made-up club that `serve --demo`, the benchmarks and the screenshots use."""

from club.server.demo.filling import demo_accounts, fill_demo

__all__ = ["demo_accounts", "fill_demo"]
