/**
 * The experiments of {@code tenure lab}. Each tries one thing that tutorials say of JVM memory, and prints what it saw
 * as lines of {@code name: value}. Each runs alone, with the flags that its comment names:
 *
 * <pre>
 * java -Xms100m -Xmx100m -Xmn40m -cp tenure-demo-apps.jar dev.tenure.demo.lab.Ageing
 * </pre>
 *
 * Whatever the flags, none keeps more than a few hundred megabytes of objects, or 200 threads.
 */
package dev.tenure.demo.lab;
