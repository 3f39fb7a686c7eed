#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-VLHVWYTW.js";import"./cli-chunk-I7VKZG5Q.js";import"./cli-chunk-KVDISO2J.js";import"./cli-chunk-PXPQL563.js";import"./cli-chunk-PAJFOK42.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
