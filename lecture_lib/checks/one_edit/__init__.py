"""Look for one small edit that makes a wrong function right. This too runs in their process."""
