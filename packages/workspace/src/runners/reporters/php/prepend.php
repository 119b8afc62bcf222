<?php
// Runs before every PHP script of a check, and asks PHPUnit or Pest for JUnit XML.
if (!getenv('DEVFLOW_IN_TESTS') && preg_match('/^(phpunit|pest)(\.phar)?$/', basename($_SERVER['argv'][0] ?? ''))) {
    putenv('DEVFLOW_IN_TESTS=1');
    $_SERVER['argv'] = array_merge(
        [$_SERVER['argv'][0], '--log-junit', dirname(__DIR__) . '/out/' . uniqid('php-', true) . '.xml'],
        preg_grep('/^--(stop-on-|bail$)/', array_slice($_SERVER['argv'], 1), PREG_GREP_INVERT)
    );
    $argv = $_SERVER['argv'];
    $argc = $_SERVER['argc'] = count($argv);
}
