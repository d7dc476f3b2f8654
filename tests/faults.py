"""Making the database fail, or change under a reader, at a statement of the test's choice."""

from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError, connection


def failing_sql(beginning, table, error=OperationalError):
    """Inside this context, a statement that begins so and names the table raises the error."""

    def fail(execute, sql, *more):
        if sql.startswith(beginning) and f'"{table}"' in sql:
            raise error("disk is full")
        return execute(sql, *more)

    return connection.execute_wrapper(fail)


def writing_meanwhile(write, *tables):
    """Inside this context, another connection commits before each statement on these tables."""

    def write_and_close():
        try:
            write()
        finally:
            connection.close()

    def interrupt(execute, sql, *more):
        if any(f'FROM "{table}"' in sql for table in tables):
            with ThreadPoolExecutor(1) as thread:
                thread.submit(write_and_close).result()
        return execute(sql, *more)

    return connection.execute_wrapper(interrupt)
