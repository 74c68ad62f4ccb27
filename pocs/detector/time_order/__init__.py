"""The detector for rows in time order.

`monitor` has the estimator, and `learning` the steps of its fit. Columns that `drift` are replaced
by their changes, and every column is smoothed: that gives the `signals`. A `scorer` turns those
into a smoothed score, a `stream` carries the state from one row to the next, and `events` gathers
its alarms. An `appraisal` compares both with labels.
"""
