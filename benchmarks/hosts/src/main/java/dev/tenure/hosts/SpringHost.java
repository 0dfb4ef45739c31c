package dev.tenure.hosts;

import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A Spring Boot application, to be run from a fat jar. Spring subclasses it at run time. */
@Configuration
public class SpringHost {
    public static void main(String[] args) {
        SpringApplication.run(SpringHost.class, args).close();
    }

    @Bean
    CommandLineRunner job() {
        return Job::main;
    }
}
