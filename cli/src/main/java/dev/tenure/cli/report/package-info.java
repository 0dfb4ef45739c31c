/** The HTML report. Its template, styles and scripts are resources of this package. */
@NullMarked
package dev.tenure.cli.report;

import org.jspecify.annotations.NullMarked;
