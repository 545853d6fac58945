#!/bin/sh
# Written by sweeplint init. To skip it once: git commit --no-verify
exec sweeplint check --staged
