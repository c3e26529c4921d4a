"""Single pictures of shapes, images and text, and the cache that keeps them."""
