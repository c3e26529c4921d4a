"""What is to be seen, as plain data: looks, parts of images and the camera. `graphics` draws them."""
