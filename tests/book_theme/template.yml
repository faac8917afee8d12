jtex: v1
title: The book theme's parts
kind: site
build:
  render: node render.js
files:
  - render.js
