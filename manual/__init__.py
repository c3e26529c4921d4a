"""What the manual is built with: two extensions for its site, and the scripts that make its pictures."""
