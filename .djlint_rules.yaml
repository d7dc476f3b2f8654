# Django cannot break a {% tag %} over lines, so a line that is little more than one tag, such as a
# message or an include, may be longer.
- rule:
    name: L001
    message: Line is longer than 120 characters.
    flags: re.MULTILINE
    patterns:
      # Only the line's end: djLint drops a match that overlaps a comment or a message.
      - '(?<=^(?![ ]*(?:(?!\{%).){0,30}\{%(?:(?!%\}).)*%\}(?:(?!\{%).){0,20}$).{121,})\n'
