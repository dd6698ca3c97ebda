#!/usr/bin/env node
// Built as CommonJS: required modules load at once, without the round trips that Node makes to import them.

// From Node 22 on, compiled code is kept between calls. Most of a short call is spent compiling.
require('node:module').enableCompileCache?.();

require('./cli.js');
