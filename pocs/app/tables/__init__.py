"""Reading tables as people save them, into DataFrames that are indexed by line number.

`files` opens a file, and `text` or `workbook` cuts it into rows. `layout` finds the table among
them, and `table` hands it out in chunks. `cells` says what one cell can mean, and `numbers` decides
from whole columns which meaning holds. Whatever is skipped or assumed ends up in a note.
"""
