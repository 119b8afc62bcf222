#!/usr/bin/env node
import { runInstalledHook } from "@devflow/hosts/hook";

void runInstalledHook();
