"""Line of sight, and the cover that a target has."""
