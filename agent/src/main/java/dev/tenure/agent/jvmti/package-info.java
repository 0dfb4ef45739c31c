/** The JVM's native interfaces, JVMTI and JNI, called from Java through jffi's native library. */
@NullMarked
package dev.tenure.agent.jvmti;

import org.jspecify.annotations.NullMarked;
