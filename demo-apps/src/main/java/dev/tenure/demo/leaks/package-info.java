/**
 * Programs that leak, each beside its fix, and one that only looks as if it did. Record one, and ask for the verdict:
 *
 * <pre>
 * tenure record -o leak.tenure -- java -Xmx128m -cp tenure-demo-apps.jar dev.tenure.demo.leaks.StaticList
 * tenure leaks leak.tenure
 * </pre>
 *
 * The argument {@code fixed} runs the twin that does not leak. A number sets the seconds to run for.
 */
package dev.tenure.demo.leaks;
