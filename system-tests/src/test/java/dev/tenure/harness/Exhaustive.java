package dev.tenure.harness;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A test that takes minutes. It runs with {@code mvn verify -Dexhaustive}. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "exhaustive", matches = "true")
public @interface Exhaustive {}
