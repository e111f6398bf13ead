"""The step that Hard and Expert take before they judge: a sure win if any, and no foul."""
