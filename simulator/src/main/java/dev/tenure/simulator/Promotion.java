package dev.tenure.simulator;

/** The bytes of one site that reached old by one rule. The site may be {@code Trace.UNKNOWN_SITE}. */
public record Promotion(int site, PromotionRule rule, long bytes) {}
