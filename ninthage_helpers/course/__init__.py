"""What an explorer or a drill is, with no widgets: a state, `update`, and the `frame` and `controls` of a state."""
