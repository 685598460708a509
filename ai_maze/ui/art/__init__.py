"""The drawing style that the adventure and Descent share."""
