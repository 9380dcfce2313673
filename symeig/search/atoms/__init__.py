"""The equations that inverses, determinants, powers and other atoms satisfy."""
